// What a solver prints, kept in bounded memory.

/** After this much, only text with a digit can hold an answer. */
const KEPT_WHOLE = 1 << 18;
const KEPT_AT_EACH_END = 2 << 20;

export class Flood extends Error {}

export class Output {
  text = "";
  private printed = 0;

  constructor(private readonly most: number) {}

  write(text: string): void {
    this.printed += text.length;
    if (this.printed > this.most) throw new Flood();
    const isIdle = this.text.length > KEPT_WHOLE && text.length > 8 && !/\d/.test(text);
    this.text += isIdle ? "\n" : text;
    if (this.text.length > 3 * KEPT_AT_EACH_END) {
      this.text = `${this.text.slice(0, KEPT_AT_EACH_END)}\n${this.text.slice(-KEPT_AT_EACH_END)}`;
    }
  }
}
