from operator import attrgetter

from .cart import Cart

place = attrgetter("y", "x")


def load(name):
    with open(name, encoding="ascii") as f:
        rows = f.readlines()
    return rows, [
        Cart(x, y, "^>v<".find(c)) for y, r in enumerate(rows) for x, c in enumerate(r) if c in "^>v<"
    ]


def simulate(rows, carts):
    total = len(carts)
    while len(carts) > 1:
        for cart in sorted(carts, key=place):
            if cart in carts:
                cart.step(rows)
                rest = [c for c in carts if c.x != cart.x or c.y != cart.y]
                if len(rest) < len(carts) - 1:
                    if len(carts) == total:
                        yield cart
                    carts = rest
    yield carts[0]
