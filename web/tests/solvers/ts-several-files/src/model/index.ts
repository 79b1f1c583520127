import { Cart } from "./cart.js";

export class Mine {
  carts: Cart[];
  readonly wrecks: Cart[] = [];
  constructor(private readonly rows: readonly string[]) {
    this.carts = rows.flatMap((r, y) =>
      [...r.matchAll(/[<>^v]/g)].map((m) => new Cart(m.index, y, "^>v<".indexOf(m[0]))),
    );
  }
  tick(): void {
    for (const cart of this.carts.sort((a, b) => a.y - b.y || a.x - b.x)) {
      if (this.wrecks.includes(cart)) continue;
      cart.move(this.rows);
      const here = this.carts.filter((c) => c.x === cart.x && c.y === cart.y);
      if (here.length < 2) continue;
      this.wrecks.push(...here);
      this.carts = this.carts.filter((c) => !here.includes(c));
    }
  }
}
