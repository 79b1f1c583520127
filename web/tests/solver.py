HEADINGS = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}

with open("my-input.txt") as file:
    rows = file.read().split("\n")
carts = [[y, x, *HEADINGS[c], 0] for y, row in enumerate(rows) for x, c in enumerate(row) if c in HEADINGS]
crashes = []
while len(carts) > 1:
    for cart in sorted(carts):
        if not any(cart is other for other in carts):
            continue
        y, x, dx, dy, turns = cart
        x, y = x + dx, y + dy
        if rows[y][x] == "+":
            dx, dy = [(dy, -dx), (dx, dy), (-dy, dx)][turns % 3]
            turns += 1
        dx, dy = {"/": (-dy, -dx), "\\": (dy, dx)}.get(rows[y][x], (dx, dy))
        cart[:] = y, x, dx, dy, turns
        others = [other for other in carts if other[:2] != [y, x]]
        if len(others) < len(carts) - 1:
            crashes.append(f"{x},{y}")
            carts = others
print("first crash", crashes[0])
print("last cart", f"{carts[0][1]},{carts[0][0]}")
