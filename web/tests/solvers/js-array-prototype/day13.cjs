// Tests Object.defineProperty on Array.prototype, which throws if it is done twice. Right.
Object.defineProperty(Array.prototype, "last", {
  get() {
    return this[this.length - 1];
  },
});
Object.defineProperty(Array.prototype, "sortBy", {
  value(key) {
    return [...this].sort((a, b) => key(a) - key(b));
  },
});

const rows = require("node:fs").readFileSync(process.stdin.fd, "utf8").split("\n");
const cell = ([x, y]) => y * 1e4 + x;
const step = ([x0, y0, d, n]) => {
  const [x, y] = [x0 + [0, 1, 0, -1][d], y0 + [-1, 0, 1, 0][d]];
  const piece = rows[y][x];
  return [x, y, { "/": d ^ 1, "\\": d ^ 3, "+": (d + 3 + (n % 3)) % 4 }[piece] ?? d, n + (piece === "+")];
};
const log = [];
const tick = ([head, ...rest], done = []) => {
  if (!head) return done;
  const cart = step(head);
  const clear = (other) => cell(other) !== cell(cart);
  if (rest.every(clear) && done.every(clear)) return tick(rest, [...done, cart]);
  log.push(cart);
  return tick(rest.filter(clear), done.filter(clear));
};
let carts = rows
  .flatMap((r, y) => [...r].map((c, x) => [x, y, "^>v<".indexOf(c), 0]))
  .filter((c) => c[2] >= 0);
while (carts.length > 1) carts = tick(carts.sortBy(cell));
console.log("Part 1:", log[0].slice(0, 2));
console.log("Part 2:", carts.last.slice(0, 2));
