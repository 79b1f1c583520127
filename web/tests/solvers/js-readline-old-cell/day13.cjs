// Tests readline with 'line' events. Fault: part 1 is the cell that the moving cart came from.
const rl = require("node:readline").createInterface({ input: process.stdin, terminal: false });
const grid = [];
let carts = [];

rl.on("line", (line) => {
  for (let x = 0; x < line.length; x++) {
    if ("^>v<".includes(line[x])) carts.push({ x, y: grid.length, d: "^>v<".indexOf(line[x]), n: 0 });
  }
  grid.push(line);
}).on("close", () => {
  let first = null;
  do {
    for (const cart of carts.slice().sort((a, b) => a.y - b.y || a.x - b.x)) {
      if (!carts.includes(cart)) continue;
      const x = cart.x + [0, 1, 0, -1][cart.d];
      const y = cart.y + [-1, 0, 1, 0][cart.d];
      const other = carts.find((c) => c.x === x && c.y === y);
      if (other) {
        first = first || cart;
        carts = carts.filter((c) => c !== cart && c !== other);
        continue;
      }
      Object.assign(cart, { x, y });
      if (grid[y][x] === "/") cart.d = [1, 0, 3, 2][cart.d];
      if (grid[y][x] === "\\") cart.d = 3 - cart.d;
      if (grid[y][x] === "+") cart.d = (cart.d + [3, 0, 1][cart.n++ % 3]) % 4;
    }
  } while (carts.length > 1);
  console.log(`Part 1: ${first.x},${first.y}`);
  console.log(`Part 2: ${carts[0].x},${carts[0].y}`);
});
