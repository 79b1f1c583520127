# Tests numpy arrays and numpy's integers in the output. Right.
import numpy as np

with open("input.txt") as f:
    rows = f.read().splitlines()
width = max(map(len, rows))
grid = np.array([list(row.ljust(width)) for row in rows])
pos = np.argwhere(np.isin(grid, list("^>v<")))
heading = np.array(["^>v<".index(grid[y, x]) for y, x in pos])
turns = np.zeros(len(pos), dtype=int)
alive = np.ones(len(pos), dtype=bool)
STEP = np.array([[-1, 0], [0, 1], [1, 0], [0, -1]])
cell = pos @ [width, 1]
offset, flat = STEP @ [width, 1], grid.ravel()
while alive.sum() > 1:
    for i in np.argsort(cell):
        if not alive[i]:
            continue
        cell[i] += offset[heading[i]]
        piece = flat[cell[i]]
        if piece == "+":
            heading[i] = (heading[i] + turns[i] % 3 - 1) % 4
            turns[i] += 1
        elif piece in "/\\":
            heading[i] ^= 1 if piece == "/" else 3
        here = alive & (cell == cell[i])
        if np.count_nonzero(here) > 1:
            if alive.all():
                print(f"Part 1: {cell[i] % width},{cell[i] // width}")
            alive[here] = False
y, x = np.unravel_index(cell[alive][0], grid.shape)
print(f"Part 2: {x},{y}")
