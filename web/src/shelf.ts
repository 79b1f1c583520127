// Named documents in the browser's IndexedDB, which all tabs of the browser share.
//
// Two tabs may have the same document open, and neither may destroy the other's work. So there is
// one rule for writing: a tab replaces only what it has read itself. If anything else is stored
// under the name, its version gets the next free name.

import { del, get, keys, update } from "idb-keyval";

export class Shelf<T> {
  constructor(
    private readonly prefix: string,
    private readonly isSame: (a: T, b: T) => boolean,
  ) {}

  async names(): Promise<string[]> {
    const own = (await keys<string>()).filter((key) => key.startsWith(this.prefix));
    return own.map((key) => key.slice(this.prefix.length));
  }

  read(name: string): Promise<T | undefined> {
    return get(this.prefix + name);
  }

  /** Stores `content` in place of `seen`, and gives the name that it is stored under. */
  async write(name: string, content: T, seen?: T): Promise<string> {
    for (const candidate of namesLike(name)) {
      let isWritten = false;
      await update<T>(this.prefix + candidate, (stored) => {
        const isOwn = (other: T): boolean => candidate === name && !!seen && this.isSame(other, seen);
        if (stored && !this.isSame(stored, content) && !isOwn(stored)) return stored;
        isWritten = true;
        return content;
      });
      if (isWritten) return candidate;
    }
    throw new Error("there is always another name");
  }

  /** Deletes a document unless it has changed since it was `seen`, and says whether it is gone. */
  async remove(name: string, seen?: T): Promise<boolean> {
    const stored = await this.read(name);
    if (stored && !(seen && this.isSame(stored, seen))) return false;
    await del(this.prefix + name);
    return true;
  }
}

/** "input.txt", "input.txt (2)", "input.txt (3)" and so on. */
export function* namesLike(name: string): Generator<string, never> {
  yield name;
  for (let number = 2; ; number++) yield `${name.replace(/ \(\d+\)$/, "")} (${number})`;
}
