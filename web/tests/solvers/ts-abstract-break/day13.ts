// Tests an abstract class with a parameter property. Fault: after a crash, no other cart moves in that tick.
import { readFileSync } from "node:fs";

abstract class Day<Answer> {
  constructor(protected readonly lines: string[]) {}
  protected abstract solve(): Answer[];
  public print(): void {
    for (const [i, answer] of this.solve().entries()) console.log(`Part ${i + 1}: ${answer}`);
  }
}

class Day13 extends Day<string> {
  protected override solve(): string[] {
    let carts: Record<"x" | "y" | "d" | "n", number>[] = this.lines
      .flatMap((line, y) => Array.from(line, (c, x) => ({ x, y, d: "^>v<".indexOf(c), n: 0 })))
      .filter((c) => c.d >= 0);
    const crashes: string[] = [];
    while (carts.length > 1) {
      for (const c of carts.sort((a, b) => a.y - b.y || a.x - b.x)) {
        c.x += [0, 1, 0, -1][c.d];
        c.y += [-1, 0, 1, 0][c.d];
        const piece = this.lines[c.y][c.x];
        c.d = piece === "+" ? (c.d + 3 + (c.n++ % 3)) % 4 : c.d ^ ("/ \\".indexOf(piece) + 1);
        if (carts.some((o) => o !== c && o.x === c.x && o.y === c.y)) {
          crashes.push(`${c.x},${c.y}`);
          carts = carts.filter((o) => o.x !== c.x || o.y !== c.y);
          break;
        }
      }
    }
    return [crashes[0], `${carts[0].x},${carts[0].y}`];
  }
}

new Day13(readFileSync(0, "utf8").split("\n")).print();
