# Tests an input that is pasted into the source. Fault: the last cart moves for one more tick.
MINE = r"""@INPUT@"""

rows = MINE.split("\n")
carts = [[y, x, "<^>v".find(c), 0, True] for y, r in enumerate(rows) for x, c in enumerate(r) if c in "<^>v"]
first = None
done = False
while not done:
    done = len(carts) == 1
    for c in sorted(carts):
        if not c[4]:
            continue
        c[1 - c[2] % 2] += 1 if c[2] > 1 else -1
        piece = rows[c[0]][c[1]]
        if piece == "+":
            c[2] = (c[2] + c[3] % 3 - 1) % 4
            c[3] += 1
        elif piece == "/":
            c[2] = 3 - c[2]
        elif piece == "\\":
            c[2] ^= 1
        for o in carts:
            if o is not c and o[4] and o[0] == c[0] and o[1] == c[1]:
                o[4] = c[4] = False
                first = first or (c[1], c[0])
    carts = [c for c in carts if c[4]]
print("part one", first)
print("part two", (carts[0][1], carts[0][0]))
