// Tests for-await over readline and createReadStream, and console.log with %d. Right.
import { createReadStream } from "node:fs";
import * as readline from "node:readline";

const rows = [];
for await (const line of readline.createInterface({
  input: createReadStream("input.txt"),
  crlfDelay: Infinity,
})) {
  rows.push(line);
}
const taken = rows.map((row) => new Array(row.length).fill(null));
let carts = [];
for (const [y, row] of rows.entries()) {
  for (const m of row.matchAll(/[<>^v]/g)) {
    taken[y][m.index] = { x: m.index, y, d: ">v<^".indexOf(m[0]), n: 0, live: true };
    carts.push(taken[y][m.index]);
  }
}
let crashes = 0;
while (carts.length > 1) {
  for (const c of carts) {
    if (!c.live) continue;
    taken[c.y][c.x] = null;
    c[c.d % 2 ? "y" : "x"] += c.d < 2 ? 1 : -1;
    const other = taken[c.y][c.x];
    taken[c.y][c.x] = other ? null : c;
    if (other) {
      other.live = c.live = false;
      if (!crashes++) console.log("%d,%d", c.x, c.y);
    }
    const piece = rows[c.y][c.x];
    c.d = piece === "+" ? (c.d + 3 + (c.n++ % 3)) % 4 : c.d ^ ("\\ /".indexOf(piece) + 1);
  }
  carts = carts.filter((c) => c.live).sort((a, b) => a.y - b.y || a.x - b.x);
}
console.log("%d,%d", carts[0].x, carts[0].y);
