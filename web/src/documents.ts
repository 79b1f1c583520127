// A list of named documents, of which one is open. Maps are kept in one list, and solvers in another.
//
// They are stored in IndexedDB, which all tabs of the browser share. Two tabs may have the same
// document open, and neither may destroy the other's work. So there is one rule for writing: a tab
// replaces only what it has read itself. If anything else is there, its version gets the next free name.

import { batch, computed, type Signal, signal } from "@preact/signals";
import { del, get, keys, update } from "idb-keyval";
import { message } from "./notices";

export class Document<T> {
  readonly name: Signal<string>;
  readonly state: Signal<T>;

  /** `stored` is what this browser tab last read from storage, or wrote to it. */
  constructor(
    name: string,
    state: T,
    public stored?: T,
  ) {
    [this.name, this.state] = [signal(name), signal(state)];
  }
}

export function warnOfStorage(): void {
  message.value = "This browser does not store your work. Use “Save as file” for all that you want to keep.";
}

/** "input.txt", "input.txt (2)", "input.txt (3)" and so on. */
function numbered(name: string, number: number): string {
  return number === 1 ? name : `${name.replace(/ \(\d+\)$/, "")} (${number})`;
}

export class DocumentList<T> {
  readonly open: Signal<Document<T>>;
  readonly names = computed<string[]>(() => {
    const own = new Set([...this.storedNames.value, this.open.value.name.value]);
    own.delete(this.builtIn.name.value);
    return [this.builtIn.name.value, ...[...own].sort(new Intl.Collator("en", { numeric: true }).compare)];
  });
  private readonly storedNames = signal<string[]>([]);
  /** Storage is read and written in the order of the user's actions. */
  private queue: Promise<void> = Promise.resolve();

  /** `builtIn` is the first in the list, and is never stored. `onOpen` forgets what belonged to the last one. */
  constructor(
    private readonly prefix: string,
    readonly builtIn: Document<T>,
    private readonly isSame: (a: T, b: T) => boolean,
    private readonly onOpen: () => void,
  ) {
    this.open = signal(builtIn);
    // Another browser tab may have added or deleted some.
    addEventListener("focus", () => this.refresh());
  }

  refresh(): Promise<void> {
    return this.inTurn(async () => {});
  }

  freeName(name: string): string {
    let number = 1;
    while (this.names.value.includes(numbered(name, number))) number++;
    return numbered(name, number);
  }

  show(document: Document<T>): void {
    batch(() => {
      [this.open.value, message.value] = [document, ""];
      this.onOpen();
    });
  }

  /** Adds a document and opens it. If the same is already stored under this name, it is that one. */
  add(name: string, state: T): void {
    this.show(new Document(name === this.builtIn.name.value ? this.freeName(name) : name, state));
    this.save();
  }

  /** Changes the open document or, with `copyName`, a new copy of it. */
  change(state: T, copyName?: string): void {
    if (copyName) this.open.value = new Document(this.freeName(copyName), state);
    else this.open.value.state.value = state;
    this.save();
  }

  choose(name: string): Promise<void> {
    const before = this.open.value;
    return this.inTurn(async () => {
      const stored = await get<T>(this.prefix + name);
      if (this.open.value === before) this.show(stored ? new Document(name, stored, stored) : this.builtIn);
    });
  }

  rename(wanted: string): Promise<void> {
    const document = this.open.value;
    return this.inTurn(async () => {
      const [oldName, seen, state] = [document.name.value, document.stored, document.state.value];
      if (wanted === oldName) return;
      const name = await this.write(this.freeName(wanted), state);
      [document.name.value, document.stored] = [name, state];
      if (name !== wanted)
        message.value = `“${wanted}” is in the list already, so the new name is “${name}”.`;
      await this.removeIfUnchanged(oldName, seen);
    });
  }

  delete(): Promise<void> {
    const document = this.open.value;
    return this.inTurn(async () => {
      const { name } = document;
      const isGone = await this.removeIfUnchanged(name.value, document.stored);
      this.show(this.builtIn);
      if (!isGone)
        message.value = `“${name.value}” was changed in another browser tab, so it is not deleted.`;
    });
  }

  /** Stores `state` in place of `seen`, and gives the name that it is stored under. */
  async write(name: string, state: T, seen?: T): Promise<string> {
    for (let number = 1; ; number++) {
      let isWritten = false;
      await update<T>(this.prefix + numbered(name, number), (stored) => {
        const isOwn = !stored || (number === 1 && seen !== undefined && this.isSame(stored, seen));
        isWritten = isOwn || this.isSame(stored, state);
        return isOwn ? state : stored;
      });
      if (isWritten) return numbered(name, number);
    }
  }

  private save(): void {
    const document = this.open.value;
    void this.inTurn(async () => {
      const [name, state] = [document.name.value, document.state.value];
      if (state === document.stored) return;
      document.name.value = await this.write(name, state, document.stored);
      if (document.stored && document.name.value !== name) {
        message.value = `“${name}” was changed in another browser tab, so your changes are saved as “${document.name.value}”.`;
      }
      document.stored = state;
    });
  }

  private async removeIfUnchanged(name: string, seen?: T): Promise<boolean> {
    const stored = await get<T>(this.prefix + name);
    if (stored && !(seen && this.isSame(stored, seen))) return false;
    await del(this.prefix + name);
    return true;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const list = async (): Promise<void> => {
      const own = (await keys<string>()).filter((key) => key.startsWith(this.prefix));
      this.storedNames.value = own.map((key) => key.slice(this.prefix.length));
    };
    this.queue = this.queue.then(work).then(list).catch(warnOfStorage);
    return this.queue;
  }
}
