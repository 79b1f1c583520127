# Tests sys.stdout.reconfigure and output that is not ASCII. Fault: prints the row first.
import sys

sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
mine = sys.stdin.buffer.read().decode().split("\n")
BENDS = {"/": dict(zip("^>v<", ">^<v")), "\\": dict(zip("^>v<", "<v>^"))}
JUNCTION = [dict(zip("^>v<", to)) for to in ("<^>v", "^>v<", ">v<^")]
carts = {(i, j): (c, 0) for i, row in enumerate(mine) for j, c in enumerate(row) if c in "^>v<"}
wrecks = []
while len(carts) > 1:
    gone = set()
    for i, j in sorted(carts):
        if (i, j) in gone:
            continue
        c, n = carts.pop((i, j))
        i += (c == "v") - (c == "^")
        j += (c == ">") - (c == "<")
        if carts.pop((i, j), None):
            gone.add((i, j))
            wrecks.append((i, j))
        elif mine[i][j] == "+":
            carts[i, j] = JUNCTION[n % 3][c], n + 1
        else:
            carts[i, j] = BENDS.get(mine[i][j], {}).get(c, c), n
print("🎄 Part 1 → {},{}".format(*wrecks[0]))
print("🎄 Part 2 → {},{}".format(*min(carts)))
