// Tests generics, satisfies, and a type imported like a value. Fault: left and right are those of the map.
import * as fs from "node:fs";
// biome-ignore lint/style/useImportType: the compiler must drop the type by itself
import { Arrow, STEP, sortedBy } from "./util";

type Cart = { x: number; y: number; arrow: Arrow; junctions: number };
const isArrow = (c: string): c is Arrow => c in STEP;
const rows = fs.readFileSync(0, "utf8").split("\n");
const carts = rows.flatMap((r, y) =>
  [...r].flatMap<Cart>((arrow, x) => (isArrow(arrow) ? [{ x, y, arrow, junctions: 0 }] : [])),
);

function firstCrash(): [x: number, y: number] {
  for (;;) {
    for (const c of sortedBy(carts, ({ x, y }) => y * 10_000 + x)) {
      c.x += STEP[c.arrow][0];
      c.y += STEP[c.arrow][1];
      if (carts.some((o) => o !== c && o.x === c.x && o.y === c.y)) return [c.x, c.y];
      const piece = rows[c.y][c.x];
      if (piece === "+") c.arrow = (["<", c.arrow, ">"] as const)[c.junctions++ % 3];
      if (piece === "/") c.arrow = <Arrow>">^<v"["^>v<".indexOf(c.arrow)];
      if (piece === "\\") c.arrow = <Arrow>"<v>^"["^>v<".indexOf(c.arrow)];
    }
  }
}

console.log("Part 1:", firstCrash().join(","));
