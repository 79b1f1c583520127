# Tests os._exit after a flush, past a handler that must not run. Right.
import os
import sys


def run(text):
    width = max(map(len, text.splitlines()))
    flat = "".join(row.ljust(width) for row in text.splitlines())
    step = -width, 1, width, -1
    carts = {i: ["^>v<".index(c), 0] for i, c in enumerate(flat) if c in "^>v<"}
    total = len(carts)
    while True:
        for i, cart in sorted(carts.items()):
            if carts.get(i) is cart:
                del carts[i]
                i += step[cart[0]]
                if i in carts:
                    if len(carts) == total - 1:
                        sys.stdout.write(f"Part 1: {i % width},{i // width}\n")
                    del carts[i]
                    continue
                carts[i] = cart
                if flat[i] == "+":
                    cart[:] = (cart[0] + cart[1] - 1) % 4, (cart[1] + 1) % 3
                cart[0] ^= {"/": 1, "\\": 3}.get(flat[i], 0)
        if len(carts) == 1:
            y, x = divmod(min(carts), width)
            print(f"Part 2: {x},{y}", flush=True)
            os._exit(0)


try:
    run(sys.stdin.read())
finally:
    raise SystemExit("the run never finished")
