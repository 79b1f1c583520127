// Tests answers printed as objects, one of them circular. Right.
const rows = require("node:fs").readFileSync("/dev/stdin", "utf8").split("\n");

function Cart(x, y, d) {
  this.x = x;
  this.y = y;
  this.state = { d, n: 0, cart: this };
}
Cart.prototype.move = function () {
  const s = this.state;
  this.x += [0, 1, 0, -1][s.d];
  this.y += [-1, 0, 1, 0][s.d];
  const piece = rows[this.y][this.x];
  s.d = piece === "+" ? (s.d + 3 + (s.n++ % 3)) % 4 : s.d ^ ("/ \\".indexOf(piece) + 1);
};

const carts = rows.flatMap((r, y) =>
  [...r.matchAll(/[<>^v]/g)].map((m) => new Cart(m.index, y, "^>v<".indexOf(m[0]))),
);
const total = carts.length;
while (carts.length > 1) {
  carts.sort((a, b) => a.y - b.y || a.x - b.x);
  for (let i = 0; i < carts.length; i++) {
    carts[i].move();
    const { x, y } = carts[i];
    const j = carts.findIndex((c, k) => k !== i && c.x === x && c.y === y);
    if (j < 0) continue;
    if (carts.length === total) console.log("Part 1:", { x, y });
    carts.splice(Math.max(i, j), 1);
    carts.splice(Math.min(i, j), 1);
    i -= j < i ? 2 : 1;
  }
}
console.log("Part 2:", carts[0]);
