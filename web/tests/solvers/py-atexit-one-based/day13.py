# Tests answers that atexit prints. Fault: counts rows and columns from 1.
import atexit
import sys

answers = {}


@atexit.register
def report():
    for part, (y, x) in answers.items():
        print(f"Part {part}: {x},{y}")


track = {(y, x): c for y, row in enumerate(sys.stdin, 1) for x, c in enumerate(row, 1)}
ARROWS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
carts = {p: (*ARROWS[c], 0) for p, c in track.items() if c in ARROWS}
while len(carts) > 1:
    todo, carts = carts, {}
    while todo:
        y, x = min(todo)
        dy, dx, n = todo.pop((y, x))
        p = y + dy, x + dx
        if todo.pop(p, None) or carts.pop(p, None):
            answers.setdefault(1, p)
        elif track[p] == "+":
            carts[p] = *[(-dx, dy), (dy, dx), (dx, -dy)][n % 3], n + 1
        else:
            carts[p] = *{"/": (-dx, -dy), "\\": (dx, dy)}.get(track[p], (dy, dx)), n
(answers[2],) = carts
sys.exit()
