# Tests open(0), and a hang on some maps. Fault: counts one crash a tick, so after two it never ends.
G = [*open(0)]  # noqa: SIM115 - the habit under test
C = [[y, x, "^>v<".find(c), 0] for y, r in enumerate(G) for x, c in enumerate(r) if c in "^>v<"]
A = []
N = len(C)
while N > 1:
    C.sort()
    D, k = [], len(C)
    while C:
        y, x, d, n = C.pop(0)
        y += [-1, 0, 1, 0][d]
        x += [0, 1, 0, -1][d]
        t = G[y][x]
        if h := [c for c in C + D if c[:2] == [y, x]]:
            (C if h[0] in C else D).remove(h[0])
            A += [(x, y)]
        else:
            D += [[y, x, [d ^ 1, d ^ 3, (d + n % 3 - 1) % 4, d]["/\\+".find(t)], n + (t == "+")]]
    N -= 2 * (len(D) < k)
    C = D
print(*A[0], sep=",")
print(*C[0][1::-1], sep=",")
