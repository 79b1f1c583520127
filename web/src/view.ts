// What this browser tab is looking at. A reload comes back to it, and a new tab starts from the latest.

import { effect, signal } from "@preact/signals";

const KEY = "minecart.v2.view";

export type Tab = "solve" | "watch" | "draw" | "debug";
/** What the user has brought to the Debug tab. */
export type Evidence = "answer" | "log" | "solver";

/** It is stored as one record, so that the tick and the cover never get to another map. */
export interface View {
  /** The name of the open map. */
  map: string;
  tab: Tab;
  tick: string;
  isRevealed: boolean;
  evidence: Evidence;
  /** The name of the open solver. */
  solver: string;
}

export const tab = signal<Tab>("solve");
export const tick = signal<string>("0");
export const isRevealed = signal<boolean>(false);
export const evidence = signal<Evidence>("answer");
export const solverName = signal<string>("");

export function storedView(): View | null {
  return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
}

export function keepViewStored(mapName: () => string): void {
  effect(() => {
    const view: View = {
      map: mapName(),
      tab: tab.value,
      tick: tick.value,
      isRevealed: isRevealed.value,
      evidence: evidence.value,
      solver: solverName.value,
    };
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(view));
  });
}
