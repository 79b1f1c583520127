// Tests CommonJS in sloppy mode, with implicit globals. Right.
fs = require("node:fs");
grid = fs.readFileSync("input.txt").toString().split("\n");
carts = [];
for (y = 0; y < grid.length; y++) {
  for (x = 0; x < grid[y].length; x++) {
    d = "^>v<".indexOf(grid[y][x]);
    if (d >= 0) carts.push({ x: x, y: y, d: d, n: 0 });
  }
}
function move() {
  c.x += [0, 1, 0, -1][c.d];
  c.y += [-1, 0, 1, 0][c.d];
  piece = grid[c.y][c.x];
  if (piece === "/") c.d ^= 1;
  if (piece === "\\") c.d ^= 3;
  if (piece === "+") c.d = (c.d + 3 + (c.n++ % 3)) % 4;
}
while (carts.length > 1) {
  carts.sort((a, b) => a.y - b.y || a.x - b.x);
  for (c of carts) {
    if (c.dead) continue;
    move();
    for (o of carts) {
      if (o !== c && !o.dead && o.x === c.x && o.y === c.y) {
        o.dead = c.dead = true;
        if (typeof first === "undefined") first = [c.x, c.y];
      }
    }
  }
  carts = carts.filter((c) => !c.dead);
}
console.log("Part 1:", first.join());
console.log("Part 2:", [carts[0].x, carts[0].y].join());
