// What survives a reload. Each field is an entry of its own in IndexedDB, under its format's version.

import { effect, type Signal, signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import example from "../../examples/small.txt?raw";
import type { Language } from "./solver/runner";

export const MOST_BYTES = 8 << 20;

export type Tab = "solve" | "watch" | "draw" | "debug";

export interface MapText {
  text: string;
  /** A drawing is read exactly as it stands. */
  isDrawn: boolean;
}

export const EXAMPLE: MapText = { text: example, isDrawn: false };

export const saved = {
  map: signal<MapText>(EXAMPLE),
  /** Earlier maps, the latest last. */
  undo: signal<MapText[]>([]),
  tick: signal<string | null>(null),
  tab: signal<Tab>("solve"),
  isRevealed: signal<boolean>(false),
  /** The text box of the Draw tab, while it holds no map. */
  draft: signal<string | null>(null),
  answer: signal<string>(""),
  part: signal<string>("2"),
  log: signal<string>(""),
  source: signal<string>(""),
  language: signal<Language>("python"),
};

/** Fills in `saved`, and keeps it saved. `onError` is called if the browser will not store it. */
export async function restore(onError: () => void): Promise<void> {
  const keep = async ([name, field]: [string, Signal<unknown>]): Promise<void> => {
    const key = `minecart.v1.${name}`;
    field.value = (await get(key).catch(onError)) ?? field.value;
    effect(() => void set(key, field.value).catch(onError));
  };
  await Promise.all(Object.entries(saved).map(keep));
}
