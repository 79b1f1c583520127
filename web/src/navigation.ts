// Going from one tab of the page to another.

import { batch } from "@preact/signals";
import { content, example, maps, openBlankSheet, openMap } from "./maps/list";
import { message } from "./notices";
import { actOn, closeScene } from "./player";
import { type Tab, tab } from "./view";

export function switchTo(wanted: Tab): void {
  if (wanted === tab.value) return;
  const isUnusedSheet = content.value.text === "" && !openMap.value.stored;
  batch(() => {
    void closeScene();
    // The example is too full to draw on, and an empty sheet has nothing to watch.
    if (wanted === "draw" && openMap.value === example) openBlankSheet();
    else if (wanted === "draw") void actOn("go_to_tick", "0");
    else if (isUnusedSheet) maps.show(example);
    [tab.value, message.value] = [wanted, ""];
  });
}
