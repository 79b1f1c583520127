// Tests a throw inside async main() after part 1. Fault: part 2 takes the Set of carts for an array.
const fs = require("node:fs").promises;

function tick(rows, carts, onCrash) {
  for (const cart of Array.from(carts).sort((a, b) => a.y - b.y || a.x - b.x)) {
    if (!carts.delete(cart)) continue;
    cart.x += [0, 1, 0, -1][cart.d];
    cart.y += [-1, 0, 1, 0][cart.d];
    const piece = rows[cart.y][cart.x];
    if (piece === "+") cart.d = (cart.d + 3 + (cart.n++ % 3)) % 4;
    else cart.d ^= { "/": 1, "\\": 3 }[piece] || 0;
    const other = Array.from(carts).find((o) => o.x === cart.x && o.y === cart.y);
    if (carts.delete(other)) onCrash(cart);
    else carts.add(cart);
  }
}

async function main() {
  const rows = String(await fs.readFile("input.txt")).split("\n");
  const carts = new Set(
    rows.flatMap((r, y) =>
      [...r.matchAll(/[<>^v]/g)].map((m) => ({ x: m.index, y, d: "^>v<".indexOf(m[0]), n: 0 })),
    ),
  );
  const crashes = [];
  while (!crashes.length) tick(rows, carts, (c) => crashes.push(c));
  console.log(`Part 1: ${crashes[0].x},${crashes[0].y}`);
  while (carts.size > 1) tick(rows, carts, () => {});
  const { x, y } = carts[0];
  console.log(`Part 2: ${x},${y}`);
}

main();
