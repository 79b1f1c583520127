// The Debug tab's forms, and its report.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { example, openMap } from "../maps/list";
import { Listing } from "../parts/common";
import { MapList } from "../parts/maps";
import { isPlayable, Refusal } from "../parts/outcome";
import { type Evidence, evidence } from "../view";
import type { Summary } from "../wasm/minecart_debugger";
import { fields } from "./fields";
import { compare, diagnose, openScene, type Report, report, runOnFailingMap } from "./reports";
import { solver } from "./solvers";
import { SolverForm } from "./workspace";

const EVIDENCE: Record<Evidence, string> = { answer: "An answer", log: "A log", solver: "My solver" };

function bind(field: Signal<string>): { value: string; onInput: (event: Event) => void } {
  return {
    value: field.value,
    onInput: (event) => {
      field.value = (event.currentTarget as HTMLInputElement).value;
    },
  };
}

function submitting(work: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    work();
  };
}

function AnswerForm(): JSX.Element {
  return (
    <form class="row" onSubmit={submitting(diagnose)}>
      <label>
        Your answer
        <input required placeholder="X,Y" autocomplete="off" {...bind(fields.answer)} />
      </label>
      <label>
        For
        <select {...bind(fields.part)}>
          <option value="1">part 1</option>
          <option value="2">part 2</option>
        </select>
      </label>
      <button type="submit" class="primary">
        Explain
      </button>
    </form>
  );
}

function LogForm(): JSX.Element {
  return (
    <form onSubmit={submitting(compare)}>
      <label>
        Your carts after each tick, printed in any way
        <textarea required rows={7} wrap="off" spellcheck={false} {...bind(fields.log)} />
      </label>
      <button type="submit" class="primary">
        Find the first wrong tick
      </button>
    </form>
  );
}

function Paragraphs({ texts }: { texts: string[] }): JSX.Element {
  return (
    <>
      {texts.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </>
  );
}

function Findings({ tone, headline, details, findings }: Summary): JSX.Element {
  return (
    <>
      <h2 class={`card ${tone}`}>{headline}</h2>
      <Paragraphs texts={details} />
      {findings.map(({ title, sentences, listing, scene }) => (
        <div class="card" key={title}>
          <h3>{title}</h3>
          <Paragraphs texts={sentences} />
          {listing && <Listing text={listing} />}
          {scene?.picture && <Listing text={scene.picture} />}
          {scene && (
            <button type="button" onClick={() => openScene(scene)}>
              Watch tick {scene.tick}
            </button>
          )}
        </div>
      ))}
    </>
  );
}

function showFromTop(element: Element | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView({ block: "start" }));
}

function Rerun({ output, stop, comparison }: NonNullable<Report["rerun"]>): JSX.Element {
  const wasStopped = stop === "timed_out" || stop === "flooded";
  return (
    <div class="stack rerun" ref={showFromTop}>
      <h2>On the failing map, your code printed{output ? ":" : " nothing."}</h2>
      {output && <Listing text={output} />}
      {wasStopped && <p>It did not end, so we stopped it.</p>}
      {output && comparison && <Findings {...comparison} />}
    </div>
  );
}

function Result({ summary, revision, rerun }: Report): JSX.Element {
  return (
    <>
      {evidence.value === "solver" && revision !== solver.value.revision && (
        <p class="card unsure">You have changed your solver since this report. Judge it again.</p>
      )}
      <div class="stack report" ref={showFromTop}>
        <Findings {...summary} />
      </div>
      {summary.failing_run?.map && (
        <button type="button" onClick={runOnFailingMap}>
          Run my code on the failing map
        </button>
      )}
      {rerun && <Rerun key={rerun} {...rerun} />}
    </>
  );
}

export function Panel(): JSX.Element {
  const Form = { answer: AnswerForm, log: LogForm, solver: SolverForm }[evidence.value];
  const choose = (chosen: Evidence): void => {
    evidence.value = chosen;
  };
  return (
    <>
      <div class="row tools">
        {(Object.keys(EVIDENCE) as Evidence[]).map((kind) => (
          <button
            type="button"
            key={kind}
            aria-pressed={evidence.value === kind}
            onClick={() => choose(kind)}
          >
            {EVIDENCE[kind]}
          </button>
        ))}
      </div>
      {Form !== SolverForm && <MapList />}
      {Form !== SolverForm && openMap.value === example && (
        <p class="card unsure">This is our example. Open your own input first.</p>
      )}
      {Form === SolverForm || isPlayable() ? <Form /> : <Refusal />}
      <div class="stack" aria-live="polite">
        {report.value && <Result {...report.value} />}
      </div>
    </>
  );
}
