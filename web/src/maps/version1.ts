// Version 1 of the saved state had one map, with earlier maps as its Undo steps. Each becomes a document.

import { delMany, getMany } from "idb-keyval";
import type { Tab, View } from "../view";
import { example, maps, newMap } from "./list";

interface OldMap {
  text: string;
  isDrawn: boolean;
}

/** `draft` is what stood in the text box, if that was not yet a map. */
type OldState = [
  map?: OldMap,
  undo?: OldMap[],
  draft?: string,
  tab?: Tab,
  tick?: string,
  isRevealed?: boolean,
];

const KEYS = ["map", "undo", "draft", "tab", "tick", "isRevealed"].map((name) => `minecart.v1.${name}`);

/** Gives what the user was looking at, if there was a state of version 1. */
export async function migrateVersion1(): Promise<View | undefined> {
  const [map, undo, draft, tab, tick, isRevealed] = (await getMany(KEYS)) as OldState;
  if (!map) return;
  const seen = new Set([example.state.value.content.text]);
  const keep = (name: string, { text, isDrawn }: OldMap): Promise<string> => {
    seen.add(text);
    return maps.write(name, newMap(text, isDrawn ? "drawing" : "original", isDrawn));
  };
  const name = seen.has(map.text) ? example.name.value : await keep("My map", map);
  if (draft) await keep("Unfinished text", { text: draft, isDrawn: true });
  let number = 0;
  for (const earlier of (undo ?? []).toReversed()) {
    if (!seen.has(earlier.text)) await keep(`Older map ${++number}`, earlier);
  }
  await delMany(KEYS);
  return {
    map: name,
    tab: tab ?? "solve",
    tick: tick ?? "0",
    isRevealed: isRevealed ?? false,
    evidence: "answer",
    solver: "",
  };
}
