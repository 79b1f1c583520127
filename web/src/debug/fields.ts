// What was typed into the Debug tab. Each field is an entry of its own in IndexedDB.

import { type Signal, signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { complain } from "../notices";

export const fields = {
  answer: signal<string>(""),
  part: signal<string>("2"),
  log: signal<string>(""),
};

/** Fills in `fields`, and stores each field whenever it changes. */
export async function restoreFields(): Promise<void> {
  const keep = async ([name, field]: [string, Signal<unknown>]): Promise<void> => {
    const key = `minecart.v1.${name}`;
    let stored = (await get(key)) ?? field.value;
    field.value = stored;
    field.subscribe((value) => {
      if (value !== stored) set(key, value).catch(complain);
      stored = value;
    });
  };
  await Promise.all(Object.entries(fields).map(keep));
}
