// One map as the page holds it: its name, its text, and what Undo and Redo can bring back.

import { batch, type Signal, signal } from "@preact/signals";

/** The longest text that the page takes. */
export const MOST_BYTES = 8 << 20;
/** Keys that are typed with less than this between them are undone together. */
const TYPING_PAUSE_MILLISECONDS = 1_000;
/** Undo forgets its oldest steps once their texts are longer than this in all. */
const MOST_UNDO_BYTES = 64 << 20;

export interface Content {
  text: string;
  /** Version 1 read a drawing exactly as it stood. One from then is read so until it is edited. */
  isExact: boolean;
}

export class MapDocument {
  readonly name: Signal<string>;
  readonly content: Signal<Content>;
  /** The latest step is the last in each. */
  readonly past = signal<Content[]>([]);
  readonly future = signal<Content[]>([]);
  /** What this browser tab last read from storage, or wrote to it. */
  stored?: Content;
  private lastTyped = -Infinity;

  constructor(name: string, content: Content) {
    this.name = signal(name);
    this.content = signal(content);
  }

  edit(text: string, isTyped: boolean): void {
    const now = performance.now();
    const isNewStep = !isTyped || now - this.lastTyped > TYPING_PAUSE_MILLISECONDS;
    batch(() => {
      const steps = Math.floor(MOST_UNDO_BYTES / Math.max(text.length, this.content.value.text.length, 1));
      if (isNewStep) this.past.value = [...this.past.value.slice(-steps), this.content.value];
      [this.content.value, this.future.value] = [{ text, isExact: false }, []];
    });
    this.lastTyped = isTyped ? now : -Infinity;
  }

  undo(): void {
    this.takeStep(this.past, this.future);
  }

  redo(): void {
    this.takeStep(this.future, this.past);
  }

  private takeStep(from: Signal<Content[]>, to: Signal<Content[]>): void {
    const content = from.value.at(-1);
    if (!content) return;
    batch(() => {
      [from.value, to.value] = [from.value.slice(0, -1), [...to.value, this.content.value]];
      this.content.value = content;
    });
    this.lastTyped = -Infinity;
  }
}
