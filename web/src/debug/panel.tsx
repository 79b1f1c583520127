import { type Signal, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { JSX } from "preact";
import { content, example, openMap } from "../maps/list";
import { cancelJob, relabelJob, runJob } from "../notices";
import { closeScene, engine, scene, whenLoaded } from "../player";
import { saved } from "../saved";
import { type Language, Runner } from "../solver/runner";
import type { Order, RunResult, SceneInfo, Summary } from "../wasm/minecart_web";
import { Listing, scrollTo } from "./common";
import { isPlayable, Refusal } from "./outcome";

const WAYS = ["An answer", "A log", "My solver"] as const;
const way = signal<(typeof WAYS)[number]>(WAYS[0]);
const summary = signal<Summary | undefined>(undefined);
const runners: Record<Language, Runner> = {
  python: new Runner("python"),
  javascript: new Runner("javascript"),
};

// A report is about one map.
content.subscribe(() => {
  summary.value = undefined;
  cancelJob("debug");
});

async function investigate(
  event: Event,
  label: string,
  work: () => Promise<Summary | undefined>,
  onCancel?: () => void,
): Promise<void> {
  event.preventDefault();
  summary.value = undefined;
  await closeScene();
  const stop = (): void => {
    void engine.cancel("debug");
    onCancel?.();
  };
  summary.value = await runJob("debug", label, () => whenLoaded().then(work), stop);
}

function judge(event: Event): Promise<void> {
  const runner = runners[saved.language.value];
  let runs = 0;
  const run = (order: Order): Promise<RunResult> => {
    relabelJob("debug", `Judging: run ${++runs} of your solver`);
    return runner.run(order);
  };
  const work = async (): Promise<Summary | undefined> => {
    await runner.start();
    return engine.judge(saved.source.value, proxy(run));
  };
  return investigate(event, saved.language.value === "python" ? "Starting Python" : "Judging", work, () =>
    runner.stop(),
  );
}

async function openScene(chosen: SceneInfo): Promise<void> {
  scene.value = chosen;
  await engine.openScene(chosen);
  document.querySelector("canvas")?.focus();
}

function bind<T extends string>(field: Signal<T>): { value: T; onInput: (event: Event) => void } {
  return {
    value: field.value,
    onInput: (event) => {
      field.value = (event.currentTarget as HTMLInputElement).value as T;
    },
  };
}

function AnswerForm(): JSX.Element {
  return (
    <form
      class="row"
      onSubmit={(event) =>
        investigate(event, "Replaying the known mistakes", () =>
          engine.diagnose(saved.answer.value, Number(saved.part.value)),
        )
      }
    >
      <label>
        Your answer
        <input required placeholder="X,Y" autocomplete="off" {...bind(saved.answer)} />
      </label>
      <label>
        For
        <select {...bind(saved.part)}>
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
    <form onSubmit={(event) => investigate(event, "Reading the log", () => engine.compare(saved.log.value))}>
      <label>
        Your carts after each tick, printed in any way
        <textarea required rows={7} wrap="off" spellcheck={false} {...bind(saved.log)} />
      </label>
      <button type="submit" class="primary">
        Find the first wrong tick
      </button>
    </form>
  );
}

function SolverForm(): JSX.Element {
  return (
    <form onSubmit={judge}>
      <label>
        Your solver as it is. It may read standard input, or a file by any name
        <textarea required rows={9} wrap="off" spellcheck={false} {...bind(saved.source)} />
      </label>
      <div class="row">
        <label>
          Language
          <select {...bind(saved.language)}>
            <option value="python">Python</option>
            <option value="javascript">JavaScript</option>
          </select>
        </label>
        <button type="submit" class="primary">
          Judge it
        </button>
      </div>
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
      <h2 class={`card ${tone}`} ref={scrollTo}>
        {headline}
      </h2>
      <Paragraphs texts={details} />
      {findings.map(({ title, sentences, listing, scene: place }) => (
        <div class="card" key={title}>
          <h3>{title}</h3>
          <Paragraphs texts={sentences} />
          {listing && <Listing text={listing} />}
          {place?.picture && <Listing text={place.picture} />}
          {place && (
            <button type="button" onClick={() => openScene(place)}>
              Watch tick {place.tick}
            </button>
          )}
        </div>
      ))}
    </>
  );
}

export function Debug(): JSX.Element {
  const Form = [AnswerForm, LogForm, SolverForm][WAYS.indexOf(way.value)];
  return (
    <>
      <h2>What have you got?</h2>
      <div class="row">
        {WAYS.map((name) => (
          <button
            type="button"
            key={name}
            aria-pressed={way.value === name}
            onClick={() => {
              way.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </div>
      {Form !== SolverForm && openMap.value === example && (
        <p class="card unsure">This is our example. Open your own input first.</p>
      )}
      {Form === SolverForm || isPlayable() ? <Form /> : <Refusal />}
      <div class="stack report" aria-live="polite">
        {summary.value && <Findings {...summary.value} />}
      </div>
    </>
  );
}
