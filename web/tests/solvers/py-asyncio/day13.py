# Tests asyncio.run, with a queue between two tasks. Right.
import asyncio
import sys


async def drive(rows, events):
    carts = {(y, x): ("^>v<".index(c), 0) for y, r in enumerate(rows) for x, c in enumerate(r) if c in "^>v<"}
    while len(carts) > 1:
        waiting, carts = carts, {}
        for y, x in sorted(waiting):
            if (y, x) not in waiting:
                continue
            d, n = waiting.pop((y, x))
            y, x = y + (-1, 0, 1, 0)[d], x + (0, 1, 0, -1)[d]
            if waiting.pop((y, x), None) or carts.pop((y, x), None):
                await events.put((x, y))
                await asyncio.sleep(0)
            elif rows[y][x] == "+":
                carts[y, x] = ((d + n - 1) % 4, (n + 1) % 3)
            else:
                carts[y, x] = (d ^ {"/": 1, "\\": 3}.get(rows[y][x], 0), n)
    return next(iter(carts))[::-1]


async def main():
    events = asyncio.Queue()
    task = asyncio.create_task(drive(sys.stdin.read().splitlines(), events))
    print("Part 1:", await events.get())
    print("Part 2:", await task)


asyncio.run(main())
