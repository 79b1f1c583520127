export class Cart {
  constructor(
    public x: number,
    public y: number,
    private d: number,
    private n = 0,
  ) {}
  move(rows: readonly string[]): void {
    this.x += [0, 1, 0, -1][this.d];
    this.y += [-1, 0, 1, 0][this.d];
    const piece = rows[this.y][this.x];
    if (piece === "+") this.d = (this.d + 3 + (this.n++ % 3)) % 4;
    else this.d ^= "/ \\".indexOf(piece) + 1;
  }
  toString = (): string => `${this.x},${this.y}`;
}
