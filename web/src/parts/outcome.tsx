// What there is to say of the open map: its answers, or why it has none.

import type { JSX } from "preact";
import { content } from "../maps/list";
import { engineState, info, status } from "../player";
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
      <p>{sentence(advice)}</p>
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

export function Outcome({ notesMargins }: { notesMargins: boolean }): JSX.Element {
  if (!isPlayable()) return <Refusal />;
  const { answers, derailment } = status.value ?? {};
  const { notes = [], margin_notes = [] } = info.value ?? {};
  const waiting = { loading: "loading", ready: "working it out", failed: "not known" }[engineState.value];
  const shown = (index: number): [string, string] => {
    if (!answers) return ["…", waiting];
    return isRevealed.value ? [answers[index].cell ?? "none", answers[index].detail] : ["??,??", "covered"];
  };
  return (
    <div class="stack">
      {[...notes, ...(notesMargins ? margin_notes : []), ...(derailment ? [derailment] : [])].map((note) => (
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
