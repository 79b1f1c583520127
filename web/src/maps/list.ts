// The list of maps, and the one that is open. A paste, a file or a link adds to it, and replaces nothing.

import { batch, computed, signal } from "@preact/signals";
import exampleText from "../../../examples/small.txt?raw";
import { message } from "../notices";
import { namesLike, Shelf } from "../shelf";
import { isRevealed, tick } from "../view";
import { type Content, MapDocument, MOST_BYTES } from "./document";

export const shelf = new Shelf<Content>(
  "minecart.v2.map.",
  (a, b) => a.text === b.text && a.isExact === b.isExact,
);
/** It is never stored or changed: an edit makes a copy. */
export const example = new MapDocument("Our example", { text: exampleText, isExact: false });
export const openMap = signal<MapDocument>(example);
export const content = computed<Content>(() => openMap.value.content.value);

const storedNames = signal<string[]>([]);
/** The maps that this browser tab has stored or read, with their Undo steps. */
const known = new Map<string, MapDocument>();
/** Storage is read and written in the order of the user's actions. */
let queue: Promise<void> = Promise.resolve();

export const names = computed<string[]>(() => {
  const own = new Set([...storedNames.value, openMap.value.name.value]);
  own.delete(example.name.value);
  return [example.name.value, ...[...own].sort(new Intl.Collator("en", { numeric: true }).compare)];
});

export function warnOfStorage(): void {
  message.value =
    "This browser does not store your work. Use “Save as file” for each map that you want to keep.";
}

function inTurn(work: () => Promise<void>): Promise<void> {
  queue = queue
    .then(work)
    .then(async () => {
      storedNames.value = await shelf.names();
    })
    .catch(warnOfStorage);
  return queue;
}

/** Another browser tab may have added or deleted maps. */
export function refreshNames(): Promise<void> {
  return inTurn(async () => {});
}

function save(map: MapDocument): void {
  void inTurn(async () => {
    const [name, content] = [map.name.value, map.content.value];
    if (content === map.stored) return;
    map.name.value = await shelf.write(name, content, map.stored);
    if (map.stored && map.name.value !== name) {
      message.value = `“${name}” was changed in another browser tab, so your changes are saved as “${map.name.value}”.`;
      known.delete(name);
    }
    map.stored = content;
    known.set(map.name.value, map);
  });
}

function show(map: MapDocument): void {
  batch(() => {
    [openMap.value, isRevealed.value, tick.value, message.value] = [map, false, "0", ""];
  });
}

function freeName(name: string): string {
  for (const candidate of namesLike(name)) if (!names.value.includes(candidate)) return candidate;
  return name;
}

/** Says so if a text or a file of this size is too large. */
export function refuseSize(bytes: number, what: string): boolean {
  if (bytes <= MOST_BYTES) return false;
  message.value = `${what} is too large for the page, which takes 8 MiB. The minecart command takes 256 MiB.`;
  return true;
}

/** Adds a map and opens it. If the same text is already stored under this name, it is that map. */
export function addMap(name: string, text: string, isExact = false): void {
  if (refuseSize(text.length, "This text")) return;
  const map = new MapDocument(name === example.name.value ? freeName(name) : name, { text, isExact });
  show(map);
  save(map);
}

/** It is stored when something is drawn or typed on it. */
export function openBlankSheet(): void {
  show(example);
  show(new MapDocument(freeName("New map"), { text: "", isExact: false }));
}

export function chooseMap(name: string): Promise<void> {
  const before = openMap.value;
  return inTurn(async () => {
    const stored = await shelf.read(name);
    if (openMap.value !== before) return;
    if (!stored) return show(example);
    let map = known.get(name);
    if (map?.stored?.text !== stored.text) {
      map = Object.assign(new MapDocument(name, stored), { stored });
      known.set(name, map);
    }
    show(map);
  });
}

export function editMap(text: string, isTyped: boolean): void {
  if (refuseSize(text.length, "This text")) return;
  batch(() => {
    if (openMap.value === example) openMap.value = new MapDocument(freeName("My map"), example.content.value);
    openMap.value.edit(text, isTyped);
    [tick.value, message.value] = ["0", ""];
  });
  save(openMap.value);
}

export function takeStep(way: "undo" | "redo"): void {
  const [map, before] = [openMap.value, content.value];
  tick.value = "0";
  map[way]();
  if (content.value !== before) save(map);
}

export function renameMap(wanted: string): Promise<void> {
  const map = openMap.value;
  return inTurn(async () => {
    const [oldName, seen, content] = [map.name.value, map.stored, map.content.value];
    if (wanted === oldName) return;
    map.name.value = await shelf.write(freeName(wanted), content);
    map.stored = content;
    known.delete(oldName);
    known.set(map.name.value, map);
    if (map.name.value !== oldName) await shelf.remove(oldName, seen);
  });
}

export function deleteMap(): Promise<void> {
  const map = openMap.value;
  return inTurn(async () => {
    const isGone = await shelf.remove(map.name.value, map.stored);
    known.delete(map.name.value);
    show(example);
    if (!isGone)
      message.value = `“${map.name.value}” was changed in another browser tab, so it is not deleted.`;
  });
}
