// Tests process.exit(1) before part 2. Fault: the exit at the first crash was left in.
import { readFileSync } from "node:fs";
import process from "node:process";

const rows = readFileSync(0, "utf8").split("\n");
const TURNS = { "/": "RULD", "\\": "LDRU", 0: "LURD", 2: "RDLU" };
let carts = [];
for (let y = 0; y < rows.length; y++) {
  for (let x = 0; x < rows[y].length; x++) {
    const facing = { "^": "U", ">": "R", v: "D", "<": "L" }[rows[y][x]];
    if (facing) carts.push({ x, y, facing, junctions: 0 });
  }
}
while (carts.length > 1) {
  for (const c of carts.sort((a, b) => a.y - b.y || a.x - b.x)) {
    if (c.crashed) continue;
    c.x += { L: -1, R: 1 }[c.facing] ?? 0;
    c.y += { U: -1, D: 1 }[c.facing] ?? 0;
    const rule = rows[c.y][c.x] === "+" ? c.junctions++ % 3 : rows[c.y][c.x];
    if (rule in TURNS) c.facing = TURNS[rule]["URDL".indexOf(c.facing)];
    const other = carts.find((o) => o !== c && !o.crashed && o.x === c.x && o.y === c.y);
    if (other) {
      c.crashed = other.crashed = true;
      console.log(`Part 1: ${c.x},${c.y}`);
      process.exit(1);
    }
  }
  carts = carts.filter((c) => !c.crashed);
}
console.log(`Part 2: ${carts[0].x},${carts[0].y}`);
