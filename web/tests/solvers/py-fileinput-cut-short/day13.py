# Tests fileinput and heapq. Fault: stops at the last crash, in the middle of the tick.
import fileinput
import heapq

grid, queue = [], []
for line in fileinput.input():  # noqa: SIM115 - the habit under test
    grid.append(line)
    queue += [(0, fileinput.lineno() - 1, x, "^>v<".find(c), 0) for x, c in enumerate(line) if c in "^>v<"]
total = len(queue)
while len(queue) > 1:
    tick, y, x, d, n = heapq.heappop(queue)
    if d % 2:
        x += 2 - d
    else:
        y += d - 1
    others = [c for c in queue if c[1:3] != (y, x)]
    if len(others) < len(queue):
        if len(queue) == total - 1:
            print(f"first crash: {x},{y}")
        queue = sorted(others)
        continue
    if grid[y][x] == "+":
        d, n = (d + n - 1) % 4, (n + 1) % 3
    d = {"/": d ^ 1, "\\": 3 - d}.get(grid[y][x], d)
    heapq.heappush(queue, (tick + 1, y, x, d, n))
print(f"last cart: {queue[0][2]},{queue[0][1]}")
