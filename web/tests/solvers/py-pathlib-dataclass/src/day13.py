# Tests pathlib with __file__, dataclasses, Enum and match. Right.
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


class Heading(Enum):
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3


@dataclass(order=True)
class Cart:
    y: int
    x: int
    heading: Heading
    turn: int = -1
    crashed: bool = False

    def advance(self, rows: list[str]) -> None:
        d = self.heading.value
        self.x += (0, 1, 0, -1)[d]
        self.y += (-1, 0, 1, 0)[d]
        match rows[self.y][self.x]:
            case "/":
                self.heading = Heading(d ^ 1)
            case "\\":
                self.heading = Heading(3 - d)
            case "+":
                self.heading = Heading((d + self.turn) % 4)
                self.turn = (self.turn + 2) % 3 - 1


rows = (Path(__file__).resolve().parent.parent / "data" / "day13.txt").read_text().splitlines()
carts = [
    Cart(y, x, Heading("^>v<".index(c))) for y, r in enumerate(rows) for x, c in enumerate(r) if c in "^>v<"
]
first = None
while len(carts) > 1:
    for cart in sorted(carts):
        if not cart.crashed:
            cart.advance(rows)
        for other in carts:
            if (
                other.x == cart.x
                and other.y == cart.y
                and other is not cart
                and not (other.crashed or cart.crashed)
            ):
                cart.crashed = other.crashed = True
                first = first or f"{cart.x},{cart.y}"
    carts = [c for c in carts if not c.crashed]
print(f"Part 1: {first}\nPart 2: {carts[0].x},{carts[0].y}")
