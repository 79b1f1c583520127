# Tests lists of a class in an imported module, which would be wrong if they outlived a run. Right.
import sys

from fleet import Cart

rows = sys.stdin.readlines()
for y, row in enumerate(rows):
    for x, c in enumerate(row):
        if c in "^>v<":
            Cart(x, y, c)
while len(Cart.running) > 1:
    for cart in sorted(Cart.running, key=lambda c: c.at[::-1]):
        if cart in Cart.running:
            cart.move(rows)
print("Part 1:", Cart.crashes[0])
print("Part 2:", Cart.running[0].at)
