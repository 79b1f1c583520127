// The list of maps. A paste, a file or a link adds to it, and what came in that way is never changed.

import { batch, computed } from "@preact/signals";
import exampleText from "../../../examples/small.txt?raw";
import { Document, DocumentList } from "../documents";
import { message } from "../notices";
import { isRevealed, tick } from "../view";

/** The longest text that the page takes. */
export const MOST_BYTES = 8 << 20;
/** Keys that are typed with less than this between them are undone together. */
const TYPING_PAUSE_MILLISECONDS = 1_000;
/** The Undo steps are stored along with each edit, so there is a limit on their number and their text. */
const MOST_UNDO_STEPS = 200;
const MOST_UNDO_BYTES = 2 << 20;

export interface Content {
  text: string;
  /** Version 1 read a drawing exactly as it stood. One from then is read so until it is edited. */
  isExact: boolean;
}

export interface MapState {
  content: Content;
  /** An `original` came from outside, and editing it makes a `copy`. A `drawing` was made in the page. */
  kind: "original" | "copy" | "drawing";
  /** What Undo and Redo bring back, the nearest last. */
  past: Content[];
  future: Content[];
}

export function newMap(text: string, kind: MapState["kind"], isExact = false): MapState {
  return { content: { text, isExact }, kind, past: [], future: [] };
}

let lastTyped = -Infinity;

export const example = new Document("Our example", newMap(exampleText, "original"));
export const maps = new DocumentList<MapState>(
  "minecart.v2.map.",
  example,
  ({ content: a }, { content: b }) => a.text === b.text && a.isExact === b.isExact,
  () => {
    [isRevealed.value, tick.value, lastTyped] = [false, "0", -Infinity];
  },
);
export const openMap = maps.open;
export const mapState = computed<MapState>(() => openMap.value.state.value);
export const content = computed<Content>(() => mapState.value.content);

/** Says so if a text or a file of this size is too large. */
export function refuseSize(bytes: number, what: string): boolean {
  if (bytes <= MOST_BYTES) return false;
  message.value = `${what} is too large for the page, which takes 8 MiB. The minecart command takes 256 MiB.`;
  return true;
}

export function addMap(name: string, text: string, isExact = false): void {
  if (!refuseSize(text.length, "This text")) maps.add(name, newMap(text, "original", isExact));
}

/** The sheet is stored only when something is drawn or typed on it. */
export function openBlankSheet(): void {
  // A sheet that is open but was never used must not keep its name from the new sheet.
  maps.show(example);
  maps.show(new Document(maps.freeName("New map"), newMap("", "drawing")));
}

export function editMap(text: string, isTyped: boolean): void {
  if (refuseSize(text.length, "This text")) return;
  const [{ kind, past }, now] = [mapState.value, performance.now()];
  const isNewStep = !isTyped || now - lastTyped > TYPING_PAUSE_MILLISECONDS;
  const steps = Math.min(Math.ceil(MOST_UNDO_BYTES / (content.value.text.length + 1)), MOST_UNDO_STEPS);
  const state: MapState = {
    ...newMap(text, kind === "original" ? "copy" : kind),
    past: isNewStep ? [...past, content.value].slice(-steps) : past,
  };
  lastTyped = isTyped ? now : -Infinity;
  batch(() => {
    [tick.value, message.value] = ["0", ""];
    maps.change(state, kind === "original" ? `${openMap.value.name.value}, edited` : undefined);
  });
}

export function takeStep(way: "undo" | "redo"): void {
  const [state, [from, to]] = [
    mapState.value,
    way === "undo" ? (["past", "future"] as const) : (["future", "past"] as const),
  ];
  const content = state[from].at(-1);
  if (!content) return;
  [tick.value, lastTyped] = ["0", -Infinity];
  maps.change({ ...state, content, [from]: state[from].slice(0, -1), [to]: [...state[to], state.content] });
}
