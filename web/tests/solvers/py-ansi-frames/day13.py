# Tests printing the map in each tick with ANSI colours; part 1 only. Right.
import sys

text = sys.stdin.read()
rails = text.translate(str.maketrans("^v<>", "||--")).splitlines()
carts = [
    [y, x, "^>v<".find(c), 0] for y, r in enumerate(text.split("\n")) for x, c in enumerate(r) if c in "^>v<"
]


def draw():
    frame = rails.copy()
    for y, x, d, _ in sorted(carts, reverse=True):
        frame[y] = frame[y][:x] + "\033[1;31m" + "^>v<"[d] + "\033[0m" + frame[y][x + 1 :]
    print("\033[2J\033[H" + "\n".join(frame))


def tick():
    for cart in sorted(carts):
        y, x, d, n = cart
        y, x = y + (-1, 0, 1, 0)[d], x + (0, 1, 0, -1)[d]
        if any(c[:2] == [y, x] for c in carts):
            return f"{x},{y}"
        d = {"/": d ^ 1, "\\": d ^ 3, "+": (d + n % 3 - 1) % 4}.get(rails[y][x], d)
        cart[:] = y, x, d, n + (rails[y][x] == "+")
    return None


while not (crash := tick()):
    draw()
print(f"\033[32mPart 1:\033[0m \033[1m{crash}\033[0m")
