// Tests top-level await with fs/promises, and a timer awaited every hundred ticks. Right.
import { readFile } from "node:fs/promises";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const rows = (await readFile("./input.txt", { encoding: "utf8" })).split("\n");
const carts = new Set();
rows.forEach((row, y) => {
  for (const { 0: c, index: x } of row.matchAll(/[<>^v]/g)) {
    carts.add({ x, y, dx: (c === ">") - (c === "<"), dy: (c === "v") - (c === "^"), turn: 0 });
  }
});
const total = carts.size;
for (let tick = 1; carts.size > 1; tick++) {
  for (const c of [...carts].sort((a, b) => a.y - b.y || a.x - b.x)) {
    if (!carts.has(c)) continue;
    c.x += c.dx;
    c.y += c.dy;
    const piece = rows[c.y][c.x];
    if (piece === "/") [c.dx, c.dy] = [-c.dy, -c.dx];
    else if (piece === "\\") [c.dx, c.dy] = [c.dy, c.dx];
    else if (piece === "+") {
      if (c.turn === 0) [c.dx, c.dy] = [c.dy, -c.dx];
      if (c.turn === 2) [c.dx, c.dy] = [-c.dy, c.dx];
      c.turn = (c.turn + 1) % 3;
    }
    const hit = [...carts].find((o) => o !== c && o.x === c.x && o.y === c.y);
    if (!hit) continue;
    if (carts.size === total) console.log(`Part 1: ${c.x},${c.y}`);
    carts.delete(c);
    carts.delete(hit);
  }
  if (tick % 100 === 0) await sleep(1);
}
for (const { x, y } of carts) console.log(`Part 2: ${x},${y}`);
