// What there is to say of the open map: its answers, or why it has none.

import type { JSX } from "preact";
import { content, mapState } from "../maps/list";
import { hasFailed } from "../notices";
import { info, isEngineReady, status } from "../player";
import { isRevealed } from "../view";
import { Listing, sentence } from "./common";

export function isPlayable(): boolean {
  return content.value.text.trim() !== "" && !info.value?.refusal;
}

export function Refusal(): JSX.Element {
  const refusal = info.value?.refusal;
  if (!refusal || content.value.text.trim() === "") return <p class="hint">This map is empty.</p>;
  const { place, cause, excerpt, advice } = refusal;
  return (
    <div class="card bad" role="alert">
      <h3>{place ? `${place}: ${cause}.` : sentence(cause)}</h3>
      {excerpt && <Listing text={excerpt} />}
      <p>
        {mapState.value.kind === "drawing" && info.value?.loose_ends.length
          ? "The answers come back when you join the loose ends (orange rings), or erase those rails."
          : sentence(advice)}
      </p>
    </div>
  );
}

export function CoverButton(): JSX.Element {
  const toggle = (): void => {
    isRevealed.value = !isRevealed.value;
  };
  return (
    <button type="button" onClick={toggle}>
      {isRevealed.value ? "Cover the answers" : "Show the answers"}
    </button>
  );
}

export function Outcome(): JSX.Element {
  if (!isPlayable()) return <Refusal />;
  const { answers, derailment } = status.value ?? {};
  const { notes = [], copy_notes = [], looks_like_input } = info.value ?? {};
  const mayBeBadCopy = mapState.value.kind !== "drawing" || looks_like_input;
  const waiting = hasFailed.value ? "not known" : isEngineReady.value ? "working it out" : "loading";
  const shown = (index: number): [string, string] => {
    if (!answers) return ["…", waiting];
    return isRevealed.value ? [answers[index].cell ?? "none", answers[index].detail] : ["??,??", "covered"];
  };
  return (
    <div class="stack">
      {[...notes, ...(mayBeBadCopy ? copy_notes : []), ...(derailment ? [derailment] : [])].map((note) => (
        <p class="card unsure" key={note}>
          {sentence(note)}
        </p>
      ))}
      <dl class="answers">
        {["First crash", "Last cart"].map((name, index) => (
          <div key={name}>
            <dt>
              Part {index + 1} · {name}
            </dt>
            <dd class="cell">{shown(index)[0]}</dd>
            <dd class="hint">{shown(index)[1]}</dd>
          </div>
        ))}
      </dl>
      <CoverButton />
    </div>
  );
}
