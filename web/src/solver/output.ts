// What a solver prints to one stream, kept in bounded memory and without its colours.

/** This much is kept as it comes. After that only lines with a digit can hold an answer. */
const KEPT_WHOLE = 1 << 18;
const KEPT_AT_EACH_END = 2 << 20;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's commands begin with that character
const TERMINAL_COMMAND = /\x1b(\[[0-?]*[ -/]*)?[@-~]/g;

export class Output {
  printed = 0;
  private lines = "";
  /** The line that is not yet complete. */
  private rest = "";
  private readonly decoder = new TextDecoder();

  write(data: string | Uint8Array): void {
    const text = typeof data === "string" ? data : this.decoder.decode(data, { stream: true });
    this.printed += text.length;
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) {
      const lines = (this.rest + text.slice(0, end)).replace(TERMINAL_COMMAND, "");
      this.lines += this.lines.length > KEPT_WHOLE ? lines.replace(/^[^\d\n]*\n/gm, "") : lines;
      this.rest = "";
    }
    if (this.rest.length < KEPT_AT_EACH_END) this.rest += text.slice(end);
    if (this.lines.length > 3 * KEPT_AT_EACH_END) {
      this.lines = `${this.lines.slice(0, KEPT_AT_EACH_END)}\n${this.lines.slice(-KEPT_AT_EACH_END)}`;
    }
  }

  text(): string {
    return this.lines + this.rest.replace(TERMINAL_COMMAND, "");
  }
}
