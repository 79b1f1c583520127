# Tests a solver that answers only part 2. Right.
import sys
from collections import defaultdict

TURN = defaultdict(lambda: "NESW", {"/": "ENWS", "\\": "WSEN", 0: "WNES", 2: "ESWN"})
STEP = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def survivor(rows):
    starts = [(y, x) for y, row in enumerate(rows) for x, c in enumerate(row) if c in "^>v<"]
    place = dict(enumerate(starts))
    facing = ["NESW"["^>v<".index(rows[y][x])] for y, x in starts]
    junctions = defaultdict(int)
    while len(place) > 1:
        for i in sorted(place, key=place.get):
            if i not in place:
                continue
            y, x = map(sum, zip(place.pop(i), STEP[facing[i]]))
            if (y, x) in place.values():
                place = {j: p for j, p in place.items() if p != (y, x)}
                continue
            place[i], piece = (y, x), rows[y][x]
            if piece == "+":
                piece = junctions[i] % 3
                junctions[i] += 1
            facing[i] = TURN[piece]["NESW".index(facing[i])]
    return place.popitem()[1]


print("The last cart is at {1},{0}".format(*survivor(sys.stdin.readlines())))
