# Tests os.path.exists to choose a file. Fault: strips the input, so the top line loses its indent.
import os.path

name = "local.txt" if os.path.exists("local.txt") else os.path.join("inputs", "13.txt")
if not os.path.exists(name):
    raise SystemExit("no input")
with open(name) as f:
    lines = f.read().strip().split("\n")
track = {(x, y): c for y, line in enumerate(lines) for x, c in enumerate(line) if c != " "}
ARROWS = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}
carts = [[y, x, *ARROWS[c], 0] for (x, y), c in track.items() if c in ARROWS]
crashes = []
while len(carts) > 1:
    for cart in sorted(carts):
        if not cart:
            continue
        y, x, dx, dy, n = cart
        x, y = x + dx, y + dy
        if track[x, y] == "/":
            dx, dy = -dy, -dx
        elif track[x, y] == "\\":
            dx, dy = dy, dx
        elif track[x, y] == "+":
            dx, dy = [(dy, -dx), (dx, dy), (-dy, dx)][n % 3]
            n += 1
        hit = [c for c in carts if c[:2] == [y, x]]
        cart[:] = y, x, dx, dy, n
        if hit:
            crashes.append((x, y))
            hit[0].clear()
            cart.clear()
    carts = [c for c in carts if c]
print("Part 1:", crashes[0])
print("Part 2:", (carts[0][1], carts[0][0]))
