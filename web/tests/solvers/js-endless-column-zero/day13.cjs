// Tests a hang on some maps. Fault: takes x = 0 for "no answer yet", so a last cart in column 0 drives on.
const { readFileSync } = require("node:fs");

const rows = readFileSync("input.txt", "ascii").split("\n");
const [X, Y, DIR, TURNS, DEAD] = [0, 1, 2, 3, 4];
let carts = [];
for (const [y, row] of rows.entries()) {
  for (const [x, c] of row.split("").entries()) {
    if ("^>v<".includes(c)) carts.push(Int32Array.of(x, y, "^>v<".indexOf(c), 0, 0));
  }
}
let first;
let lastX;
while (!lastX) {
  carts.sort((a, b) => a[Y] - b[Y] || a[X] - b[X]);
  for (const c of carts) {
    if (c[DEAD]) continue;
    c[X] += [0, 1, 0, -1][c[DIR]];
    c[Y] += [-1, 0, 1, 0][c[DIR]];
    const piece = rows[c[Y]][c[X]];
    if (piece === "/") c[DIR] ^= 1;
    else if (piece === "\\") c[DIR] ^= 3;
    else if (piece === "+") c[DIR] = (c[DIR] + 3 + (c[TURNS]++ % 3)) & 3;
    const other = carts.find((o) => o !== c && !o[DEAD] && o[X] === c[X] && o[Y] === c[Y]);
    if (other) {
      other[DEAD] = c[DEAD] = 1;
      first ??= c;
    }
  }
  if (carts.some((c) => c[DEAD])) {
    carts = carts.filter((c) => !c[DEAD]);
    if (carts.length === 1) lastX = carts[0][X];
  }
}
console.log("Part 1:", first.subarray(0, 2).join(","));
console.log("Part 2:", carts[0].subarray(0, 2).join(","));
