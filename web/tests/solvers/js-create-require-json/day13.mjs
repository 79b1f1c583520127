// Tests createRequire and the require of a .json file. Fault: its table turns at junctions as at curves.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { step, turn } = require("./rules.json");
const rows = require("node:fs").readFileSync(0, "utf8").split("\n");
let carts = [];
for (const [y, row] of rows.entries()) {
  for (const [x, c] of [...row].entries()) if (c in step) carts.push({ x, y, c, n: 0 });
}
const crashes = [];
while (crashes.length === 0) {
  const queue = carts.sort((a, b) => b.y - a.y || b.x - a.x);
  carts = [];
  while (queue.length) {
    const cart = queue.pop();
    cart.x += step[cart.c][0];
    cart.y += step[cart.c][1];
    let piece = rows[cart.y][cart.x];
    if (piece === "+") piece = ["left", "straight", "right"][cart.n++ % 3];
    cart.c = turn[piece]?.["^>v<".indexOf(cart.c)] ?? cart.c;
    const here = (o) => o.x === cart.x && o.y === cart.y;
    const list = [queue, carts].find((l) => l.some(here));
    if (list) crashes.push(...list.splice(list.findIndex(here), 1));
    else carts.push(cart);
  }
}
console.info("Part 1:", `${crashes[0].x},${crashes[0].y}`);
