import fs from "node:fs";

const rows = fs.readFileSync(0, "utf8").split("\n");
const ways = { "^": [0, -1], v: [0, 1], "<": [-1, 0], ">": [1, 0] };
const carts = rows.flatMap((row, y) =>
  [...row].flatMap((c, x) => (ways[c] ? [{ x, y, way: ways[c], turns: 0 }] : [])),
);
for (;;) {
  carts.sort((a, b) => a.y - b.y || a.x - b.x);
  for (const cart of carts) {
    const [dx, dy] = cart.way;
    [cart.x, cart.y] = [cart.x + dx, cart.y + dy];
    const piece = rows[cart.y][cart.x];
    if (piece === "+") cart.way = [[dy, -dx], cart.way, [-dy, dx]][cart.turns++ % 3];
    cart.way = { "/": [-dy, -dx], "\\": [dy, dx] }[piece] ?? cart.way;
    if (carts.some((other) => other !== cart && other.x === cart.x && other.y === cart.y)) {
      console.log([cart.x, cart.y].join());
      process.exit();
    }
  }
}
