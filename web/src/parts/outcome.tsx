// What there is to say of the loaded map: its answers, or why it has none.

import type { JSX } from "preact";
import { saved } from "../saved";
import { info, refusal, status } from "../session";

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
}

export function Listing({ text }: { text: string }): JSX.Element {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, which the keyboard must be able to do
  return <pre tabIndex={0}>{text}</pre>;
}

export function Refused(): JSX.Element | null {
  const refused = refusal.value;
  if (!refused) return null;
  return (
    <div class="card bad" role="alert">
      <h3>{refused.place ? `${refused.place}: ${refused.cause}.` : sentence(refused.cause)}</h3>
      {refused.excerpt && <Listing text={refused.excerpt} />}
      <p>{sentence(refused.advice)}</p>
    </div>
  );
}

export function Answers(): JSX.Element {
  const { answers, derailment } = status.value ?? {};
  const isRevealed = saved.isRevealed.value;
  return (
    <>
      {[...(info.value?.notes ?? []), ...(derailment ? [derailment] : [])].map((note) => (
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
            <dd class="cell">{!answers ? "…" : isRevealed ? (answers[index].cell ?? "none") : "??,??"}</dd>
            <dd class="hint">
              {!answers ? "working it out" : isRevealed ? answers[index].detail : "covered"}
            </dd>
          </div>
        ))}
      </dl>
      <button
        type="button"
        onClick={() => {
          saved.isRevealed.value = !isRevealed;
        }}
      >
        {isRevealed ? "Cover the answers" : "Show the answers"}
      </button>
    </>
  );
}
