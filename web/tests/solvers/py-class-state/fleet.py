from typing import ClassVar


class Cart:
    running: ClassVar[list] = []
    crashes: ClassVar[list] = []

    def __init__(self, x, y, arrow):
        self.at, self.d, self.n = (x, y), "^>v<".index(arrow), 0
        Cart.running.append(self)

    def move(self, rows):
        x, y = self.at[0] + (0, 1, 0, -1)[self.d], self.at[1] + (-1, 0, 1, 0)[self.d]
        hit = [c for c in Cart.running if c.at == (x, y)]
        self.at = x, y
        if hit:
            Cart.crashes.append(self.at)
            Cart.running.remove(self)
            Cart.running.remove(hit[0])
        if rows[y][x] == "+":
            self.d, self.n = (self.d + self.n - 1) % 4, (self.n + 1) % 3
        self.d ^= {"/": 1, "\\": 3}.get(rows[y][x], 0)
