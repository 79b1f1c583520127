// Tests a default and a named import of fs together. Fault: sorts the positions as text.
import fs, { readFileSync } from "node:fs";

const rows = readFileSync(fs.existsSync("input.txt") ? "input.txt" : 0, "utf8").split("\n");
const STEP = { "^": [0, -1], ">": [1, 0], v: [0, 1], "<": [-1, 0] };
let carts = {};
for (const [y, row] of rows.entries()) {
  for (const m of row.matchAll(/[<>^v]/g)) carts[[y, m.index]] = [...STEP[m[0]], 0];
}
const crashes = [];
while (Object.keys(carts).length > 1) {
  const waiting = carts;
  carts = {};
  for (const key of Object.keys(waiting).sort()) {
    if (!waiting[key]) continue;
    let [dx, dy, n] = waiting[key];
    delete waiting[key];
    const [y, x] = key.split(",").map((v, i) => +v + (i ? dx : dy));
    const to = `${y},${x}`;
    if (to in waiting || to in carts) {
      delete waiting[to];
      delete carts[to];
      crashes.push(to);
      continue;
    }
    if (rows[y][x] === "/") [dx, dy] = [-dy, -dx];
    if (rows[y][x] === "\\") [dx, dy] = [dy, dx];
    if (rows[y][x] === "+" && ++n % 3 !== 2) [dx, dy] = n % 3 ? [dy, -dx] : [-dy, dx];
    carts[to] = [dx, dy, n];
  }
}
const show = (key) => key.split(",").reverse().join();
console.log("Part 1:", show(crashes[0]));
console.log("Part 2:", show(Object.keys(carts)[0]));
