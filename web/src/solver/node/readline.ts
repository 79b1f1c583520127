// Node's `readline`, as far as it reads lines from a stream. It has no port for browsers.

import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";

class Interface extends EventEmitter {
  private readonly answerers: ((line: string) => void)[] = [];
  private isClosed = false;

  constructor(
    input: Readable,
    private readonly output?: Writable,
  ) {
    super();
    let rest = "";
    const give = (line: string): unknown =>
      (this.answerers.shift() ?? ((line) => this.emit("line", line)))(line);
    input.on("data", (chunk) => {
      const lines = (rest + chunk).split(/\r?\n/);
      rest = lines.pop() ?? "";
      for (const line of lines) give(line);
    });
    input.on("end", () => {
      if (rest) give(rest);
      this.close();
    });
  }

  question(prompt: string, answerer?: (line: string) => void): Promise<string> {
    this.output?.write(prompt);
    return new Promise((resolve) => this.answerers.push(answerer ?? resolve));
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.emit("close");
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    const lines: string[] = [];
    this.on("line", (line) => lines.push(line));
    if (!this.isClosed) await new Promise((resolve) => this.once("close", resolve));
    yield* lines;
  }
}

function createInterface(
  from: Readable | { input: Readable; output?: Writable },
  output?: Writable,
): Interface {
  return "input" in from ? new Interface(from.input, from.output) : new Interface(from, output);
}

/** There is no terminal to steer. */
const ignore = (): boolean => true;

export const readline = {
  createInterface,
  cursorTo: ignore,
  moveCursor: ignore,
  clearLine: ignore,
  clearScreenDown: ignore,
};
