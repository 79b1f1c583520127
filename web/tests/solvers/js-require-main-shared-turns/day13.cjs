// Tests require.main === module and __dirname. Fault: all carts share one count of junctions.
const { readFileSync } = require("node:fs");
const path = require("node:path");

class Cart {
  static junctions = 0;
  #heading;
  constructor(x, y, arrow) {
    Object.assign(this, { x, y });
    this.#heading = "^>v<".indexOf(arrow);
  }
  move(rows) {
    this.x += [0, 1, 0, -1][this.#heading];
    this.y += [-1, 0, 1, 0][this.#heading];
    const piece = rows[this.y][this.x];
    if (piece === "+") this.#heading = (this.#heading + 3 + (Cart.junctions++ % 3)) % 4;
    else if (piece === "/") this.#heading ^= 1;
    else if (piece === "\\") this.#heading ^= 3;
  }
}

exports.part1 = (input) => {
  const rows = input.split("\n");
  const carts = rows.flatMap((r, y) => [...r.matchAll(/[<>^v]/g)].map((m) => new Cart(m.index, y, m[0])));
  for (;;) {
    for (const cart of carts.sort((a, b) => a.y - b.y || a.x - b.x)) {
      cart.move(rows);
      if (carts.some((c) => c !== cart && c.x === cart.x && c.y === cart.y)) return `${cart.x},${cart.y}`;
    }
  }
};

if (require.main === module) {
  console.log("Part 1:", module.exports.part1(readFileSync(path.join(__dirname, "input.txt"), "utf8")));
}
