// Tests enums, interfaces and `import * as fs`. Right.
import * as fs from "node:fs";

enum Dir {
  Up,
  Right,
  Down,
  Left,
}
enum Piece {
  Slash = "/",
  Backslash = "\\",
  Junction = "+",
}
interface Point {
  x: number;
  y: number;
}
interface Cart extends Point {
  dir: Dir;
  turns: number;
  crashed?: boolean;
}

const rows: string[] = fs.readFileSync("input.txt", "utf8").split("\n");
let carts = rows.flatMap((row, y) =>
  [...row].map((c, x): Cart => ({ x, y, dir: "^>v<".indexOf(c), turns: 0 })).filter((c) => c.dir in Dir),
);
const crashes: Point[] = [];
while (carts.length > 1) {
  for (const c of carts.sort((a, b) => a.y - b.y || a.x - b.x)) {
    if (c.crashed) continue;
    c.x += Number(c.dir === Dir.Right) - Number(c.dir === Dir.Left);
    c.y += Number(c.dir === Dir.Down) - Number(c.dir === Dir.Up);
    const piece = rows[c.y][c.x] as Piece;
    if (piece === Piece.Slash) c.dir ^= 1;
    if (piece === Piece.Backslash) c.dir ^= 3;
    if (piece === Piece.Junction) c.dir = (c.dir + 3 + (c.turns++ % 3)) % 4;
    const other = carts.find((o) => o !== c && !o.crashed && o.x === c.x && o.y === c.y);
    if (!other) continue;
    other.crashed = c.crashed = true;
    crashes.push(c);
  }
  carts = carts.filter((c) => !c.crashed);
}
console.log(`Part 1: ${crashes[0].x},${crashes[0].y}`);
console.log(`Part 2: ${carts[0].x},${carts[0].y}`);
