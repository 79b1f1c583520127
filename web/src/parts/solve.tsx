import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { example, mapState, openMap } from "../maps/list";
import { info } from "../player";
import { isRevealed } from "../view";
import { scrollTo } from "./common";
import { MapButtons, MapText, UndoButtons } from "./maps";
import { isPlayable, Outcome } from "./outcome";

export function Solve(): JSX.Element {
  const [map, facts, result] = [openMap.value, info.value, useRef<HTMLDivElement>(null)];
  // Not while the text is being edited, as the box would move under the user's fingers.
  const isNewResult = facts !== undefined && mapState.value.kind === "original";
  useEffect(() => {
    if (isNewResult && (map !== example || isRevealed.value)) scrollTo(result.current);
  }, [map, isNewResult, isRevealed.value]);
  return (
    <>
      <MapText label="Paste your input here, or drop its file on the page" takesInput />
      <div class="stack" ref={result}>
        <h2>
          {map.name.value}{" "}
          <span class="hint">
            {facts && isPlayable() && `${facts.width}×${facts.height}, carts: ${facts.carts}`}
          </span>
        </h2>
        <Outcome />
      </div>
      <div class="row">
        <UndoButtons />
      </div>
      <MapButtons />
      <p class="hint">
        Was your answer rejected? The Debug tab finds out why. Nothing that you put here leaves your browser.
      </p>
    </>
  );
}
