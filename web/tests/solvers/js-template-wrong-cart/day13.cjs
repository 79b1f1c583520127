// Tests an input in a template literal in a second file. Fault: part 2 is the first cart, crashed or not.
const rows = require("./input.cjs").split("\n");

let carts = [];
for (const y in rows) {
  for (const x in rows[y]) {
    const d = ["^", ">", "v", "<"].indexOf(rows[y][x]);
    if (d !== -1) carts.push({ x: Number(x), y: Number(y), d, n: 0, alive: true });
  }
}
let left = carts.length;
let first = "";
console.time("run");
while (left > 1) {
  carts = carts.filter((c) => c.alive).sort((a, b) => a.y - b.y || a.x - b.x);
  for (const c of carts) {
    if (!c.alive) continue;
    if (c.d % 2) c.x += 2 - c.d;
    else c.y += c.d - 1;
    if (rows[c.y][c.x] === "+") c.d = (c.d + 3 + (c.n++ % 3)) % 4;
    if (rows[c.y][c.x] === "/") c.d ^= 1;
    if (rows[c.y][c.x] === "\\") c.d ^= 3;
    const here = carts.filter((o) => o.alive && o.x === c.x && o.y === c.y);
    if (here.length < 2) continue;
    here[0].alive = here[1].alive = false;
    left -= 2;
    first ||= `${c.x},${c.y}`;
  }
}
console.timeEnd("run");
console.log(`Part 1: ${first}`);
console.log(`Part 2: ${carts[0].x},${carts[0].y}`);
