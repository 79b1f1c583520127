# Tests an assert on a small inline example before the real input. Right.
import re

EXAMPLE = r"""/->--<-\
|      |
\--->--/"""


def solve(text):
    rows = text.split("\n")
    carts = [
        (y, m.start(), "^>v<".find(m[0]), 0) for y, r in enumerate(rows) for m in re.finditer("[>v<^]", r)
    ]
    crashes = []
    while len(carts) > 1:
        for i in range(len(carts)):
            if carts[i] is None:
                continue
            y, x, d, n = carts[i]
            y, x = [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)][d]
            d = {"/": d ^ 1, "\\": 3 - d, "+": (d + n % 3 - 1) % 4}.get(rows[y][x], d)
            for j, other in enumerate(carts):
                if other and other[:2] == (y, x):
                    carts[i] = carts[j] = None
                    crashes.append(f"{x},{y}")
                    break
            else:
                carts[i] = y, x, d, n + (rows[y][x] == "+")
        carts = sorted(filter(None, carts))
    return crashes[0], f"{carts[0][1]},{carts[0][0]}"


assert solve(EXAMPLE) == ("4,0", "6,2")
with open("input.txt") as f:
    print("Part 1: {}\nPart 2: {}".format(*solve(f.read())))
