# Tests sys.argv[1], complex numbers and itertools.cycle. Right.
import sys
from itertools import cycle

with open(sys.argv[1]) as f:
    track = {x + y * 1j: c for y, line in enumerate(f) for x, c in enumerate(line)}
ARROWS = {">": 1, "v": 1j, "<": -1, "^": -1j}
carts = {p: (ARROWS[c], cycle([-1j, 1, 1j])) for p, c in track.items() if c in ARROWS}


def events(carts):
    while len(carts) > 1:
        for p, cart in sorted(carts.items(), key=lambda item: (item[0].imag, item[0].real)):
            if carts.get(p) is not cart:
                continue
            v, turns = carts.pop(p)
            p += v
            if carts.pop(p, None):
                yield p
                continue
            if track[p] == "+":
                v *= next(turns)
            carts[p] = {"/": -1j / v, "\\": 1j / v}.get(track[p], v), turns
    yield from carts


first, *_, last = events(carts)
for z in first, last:
    print(int(z.real), int(z.imag), sep=",")
