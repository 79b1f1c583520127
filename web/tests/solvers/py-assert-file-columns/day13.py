# Tests an assert on a small example file. Fault: moves column by column, which the example does not show.
from pathlib import Path

MOVES = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


def solve(path):
    rows = Path(path).read_text().splitlines()
    carts = {(x, y): (*MOVES[c], 0) for y, r in enumerate(rows) for x, c in enumerate(r) if c in MOVES}
    crashes = []
    while len(carts) > 1:
        before = len(crashes)
        for x, y in sorted(carts):
            if (x, y) in crashes[before:]:
                continue
            dx, dy, n = carts.pop((x, y))
            x, y = x + dx, y + dy
            if carts.pop((x, y), None):
                crashes.append((x, y))
                continue
            if rows[y][x] == "+":
                for _ in range(n + 3):
                    dx, dy = -dy, dx
                n = (n + 1) % 3
            elif rows[y][x] in "/\\":
                dx, dy = (-dy, -dx) if rows[y][x] == "/" else (dy, dx)
            carts[x, y] = dx, dy, n
    return crashes[0], *carts


assert solve("example.txt") == ((4, 0), (6, 2)), "the example fails"
one, two = solve("input.txt")
print("Part 1:", one)
print("Part 2:", two)
