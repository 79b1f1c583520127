# Tests argparse with only flags. Fault: looks for crashes after the tick, so carts pass each other.
import argparse
from collections import Counter

parser = argparse.ArgumentParser(description="Carts on rails")
parser.add_argument("-v", "--verbose", action="store_true")
parser.add_argument("--file", type=argparse.FileType(), default="input.txt")
args = parser.parse_args()
rows = args.file.readlines()


def moved(x, y, d, n):
    x, y = x + (0, 1, 0, -1)[d], y + (-1, 0, 1, 0)[d]
    if rows[y][x] == "+":
        return x, y, (d + n - 1) % 4, (n + 1) % 3
    return x, y, d ^ {"/": 1, "\\": 3}.get(rows[y][x], 0), n


carts = [(x, y, "^>v<".find(c), 0) for y, r in enumerate(rows) for x, c in enumerate(r) if c in "^>v<"]
while True:
    carts = [moved(*cart) for cart in sorted(carts, key=lambda c: (c[1], c[0]))]
    if args.verbose:
        print(carts)
    cell, count = Counter(cart[:2] for cart in carts).most_common(1)[0]
    if count > 1:
        print("Part 1:", cell)
        break
