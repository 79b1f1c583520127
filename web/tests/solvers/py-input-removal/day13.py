# Tests input() until EOFError. Fault: removes carts from the list that it loops over.
lines = []
while True:
    try:
        lines.append(input())
    except EOFError:
        break

carts = []
for y in range(len(lines)):
    for x in range(len(lines[y])):
        if lines[y][x] in "^>v<":
            carts.append({"x": x, "y": y, "dir": "^>v<".index(lines[y][x]), "turns": 0})

found = False
while len(carts) > 1:
    carts.sort(key=lambda c: (c["y"], c["x"]))
    for cart in carts:
        cart["x"] += [0, 1, 0, -1][cart["dir"]]
        cart["y"] += [-1, 0, 1, 0][cart["dir"]]
        piece = lines[cart["y"]][cart["x"]]
        if piece == "/":
            cart["dir"] = [1, 0, 3, 2][cart["dir"]]
        if piece == "\\":
            cart["dir"] = [3, 2, 1, 0][cart["dir"]]
        if piece == "+":
            cart["dir"] = (cart["dir"] + cart["turns"] % 3 - 1) % 4
            cart["turns"] += 1
        for other in carts:
            if other is not cart and other["x"] == cart["x"] and other["y"] == cart["y"]:
                if not found:
                    print("Part 1: " + str(cart["x"]) + "," + str(cart["y"]))
                found = True
                carts.remove(cart)
                carts.remove(other)
                break
print("Part 2: " + str(carts[0]["x"]) + "," + str(carts[0]["y"]))
