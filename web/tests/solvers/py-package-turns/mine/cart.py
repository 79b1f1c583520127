class Cart:
    __slots__ = ("d", "n", "x", "y")

    def __init__(self, x, y, d):
        self.x, self.y, self.d, self.n = x, y, d, 0

    def __str__(self):
        return f"{self.x},{self.y}"

    def step(self, rows):
        self.x += (0, 1, 0, -1)[self.d]
        self.y += (-1, 0, 1, 0)[self.d]
        piece = rows[self.y][self.x]
        if piece == "+":
            self.d = (self.d + (1, 0, -1)[self.n % 3]) % 4
            self.n += 1
        self.d ^= {"/": 1, "\\": 3}.get(piece, 0)
