# Tests functools.lru_cache at a recursion depth of 400. Right.
import sys
from functools import lru_cache

ROWS = sys.stdin.readlines()
START = tuple((y, x, "^>v<".index(c), 0) for y, r in enumerate(ROWS) for x, c in enumerate(r) if c in "^>v<")


@lru_cache(maxsize=4096)
def after(state, ticks):
    if ticks == 0:
        return state
    carts, first = state = after(state, ticks - 1)
    if len(carts) == 1:
        return state
    todo, done = {c[:2]: c for c in carts}, {}
    for y, x, d, n in sorted(carts):
        if todo.pop((y, x), None):
            p = y, x = y + (d == 2) - (d == 0), x + (d == 1) - (d == 3)
            if todo.pop(p, None) or done.pop(p, None):
                first = first or (x, y)
            elif ROWS[y][x] == "+":
                done[p] = y, x, (d + n - 1) % 4, (n + 1) % 3
            else:
                done[p] = y, x, d ^ ("/ \\".find(ROWS[y][x]) + 1), n
    return tuple(done.values()), first


state = START, None
while len(state[0]) > 1:
    state = after(state, 400)
print("Part 1:", state[1])
print("Part 2:", state[0][0][1::-1])
