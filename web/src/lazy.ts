// The Debug tab, with its editor, is loaded when it is first wanted.

import { signal } from "@preact/signals";
import { hasFailed } from "./notices";

type Debugger = typeof import("./debug");

export const loadedDebugger = signal<Debugger | undefined>(undefined);

/** If the download fails, a notice says so, and this never ends. */
export function loadDebugger(): Promise<Debugger> {
  return new Promise((resolve) => {
    const load = async (): Promise<void> => {
      const module = await import("./debug");
      await module.restored;
      loadedDebugger.value = module;
      resolve(module);
    };
    load().catch(() => {
      hasFailed.value = true;
    });
  });
}
