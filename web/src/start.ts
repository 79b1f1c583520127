// What the page opens with: a link, or the user's last view, or our example.

import { batch } from "@preact/signals";
import { warnOfStorage } from "./documents";
import { fromHash } from "./maps/link";
import { addMap, example, maps, openMap } from "./maps/list";
import { migrateVersion1 } from "./maps/version1";
import { complain } from "./notices";
import { act, followOpenMap } from "./player";
import { evidence, isRevealed, keepViewStored, solverName, storedView, tab, tick } from "./view";

async function restoreView(): Promise<void> {
  const view = (await migrateVersion1()) ?? storedView();
  await maps.refresh();
  if (view) [evidence.value, solverName.value] = [view.evidence, view.solver];
  // The user may have been quicker, and pasted a map already.
  if (view && openMap.value === example) {
    await maps.choose(view.map);
    tab.value = view.tab;
    if (openMap.value.name.value === view.map) [tick.value, isRevealed.value] = [view.tick, view.isRevealed];
  }
  keepViewStored(() => openMap.value.name.value);
}

async function openLink(): Promise<void> {
  const { hash } = location;
  if (!hash) return;
  // The map is added to the list, so a reload has no need of the link.
  history.replaceState(null, "", location.pathname + location.search);
  const shared = await fromHash(hash);
  batch(() => {
    addMap("Map from a link", shared.text, shared.isExact);
    [tab.value, tick.value] = ["watch", shared.tick];
  });
}

export async function restore(): Promise<void> {
  await restoreView().catch(warnOfStorage);
}

export async function start(): Promise<void> {
  const hasLink = location.hash !== "";
  await openLink().catch(complain);
  addEventListener("hashchange", () => openLink().catch(complain));
  followOpenMap();
  const isNewcomer = openMap.value === example && tab.value === "solve" && !hasLink;
  if (isNewcomer && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    tick.value = "0";
    await Promise.all([act("faster"), act("toggle_play")]);
  }
}
