# Tests a traceback on some maps only. Fault: a KeyError when a cart is hit before its move.
import sys


def main():
    rows = sys.stdin.readlines()
    carts = {(y, x): (">v<^".find(c), 0) for y, r in enumerate(rows) for x, c in enumerate(r) if c in ">v<^"}
    crashes = []
    while len(carts) > 1:
        for y, x in sorted(carts):
            d, n = carts.pop((y, x))
            y += (0, 1, 0, -1)[d]
            x += (1, 0, -1, 0)[d]
            if (y, x) in carts:
                del carts[y, x]
                crashes.append((x, y))
                if len(crashes) == 1:
                    print(f"Part 1: {x},{y}")
                continue
            if rows[y][x] == "+":
                d, n = (d + n - 1) % 4, (n + 1) % 3
            carts[y, x] = d ^ {"/": 3, "\\": 1}.get(rows[y][x], 0), n
    for y, x in carts:
        print(f"Part 2: {x},{y}")


main()
