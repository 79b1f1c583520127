// Asking the debugger, and keeping its report for as long as that is about what is on the screen.

import { computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { RunSolver } from "../engine/debugger";
import { content, example, openMap } from "../maps/list";
import { cancelJob, complain, relabelJob, runJob } from "../notices";
import { closeScene, engine, info, scene, whenLoaded } from "../player";
import type { Program } from "../solver/run";
import { Runner } from "../solver/runner";
import { evidence, tab } from "../view";
import type { Place, SceneInfo, Stop, Summary } from "../wasm/minecart_debugger";
import { fields } from "./fields";
import { showFile, solver, solvers, textsOf } from "./solvers";

const KEY = "minecart.v2.report";
/** So much of the end of a run's output is shown. */
const MOST_SHOWN = 20_000;

export interface Report {
  subject: string;
  summary: Summary;
  /** Of the solver, when it was judged. */
  revision: string;
  /** The last run on the failing map. */
  rerun?: { output: string; stop: Stop; comparison?: Summary; place: Place | null; revision: string };
}

const latest = signal<Report | null>(null);
const runner = new Runner();

/** A short stand-in for the open map's text, as storage has no room for a second copy of a large one. */
const fingerprint = computed<number>(() => {
  let hash = 0;
  for (const character of content.value.text) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return hash;
});
/** A report on a solver names the map that it speaks of, so it stays true when another is opened. */
const subject = computed<string>(() =>
  evidence.value === "solver"
    ? `solver ${solvers.open.value.name.value}`
    : `${evidence.value} ${fingerprint.value}`,
);

export const report = computed<Report | null>(() =>
  latest.value?.subject === subject.value ? latest.value : null,
);
/** The line to mark in the editor. It is lost with the first change of the code. */
export const mark = computed<Place | null>(() => {
  const { summary, rerun, revision } = report.value ?? {};
  if (rerun?.revision === solver.value.revision) return rerun.place;
  return revision === solver.value.revision ? (summary?.failing_run?.place ?? null) : null;
});

try {
  latest.value = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  effect(() => sessionStorage.setItem(KEY, JSON.stringify(latest.value)));
} catch {
  // The browser stores nothing, which the page has said already.
}
subject.subscribe(() => {
  cancelJob("debug");
  void closeScene();
});

export async function openScene(chosen: SceneInfo): Promise<void> {
  await whenLoaded();
  await engine.openScene(chosen).catch(complain);
  scene.value = chosen;
}

async function investigate<T>(label: string, work: () => Promise<T>): Promise<T | undefined> {
  const stop = (): void => {
    void engine.cancel("debug");
    runner.stop();
  };
  await closeScene();
  return runJob("debug", label, work, stop);
}

function show(found: Report): void {
  latest.value = found;
  if (mark.value) showFile(mark.value.path);
  const first = (found.rerun?.comparison ?? found.summary).findings.find(
    (card) => card.scene?.picture,
  )?.scene;
  // On a phone, the scene would push the report off the screen.
  const hasRoom = matchMedia("(min-width: 900px) and (min-height: 600px)").matches;
  if (first && hasRoom && tab.value === "debug") void openScene(first);
}

async function ask(label: string, work: () => Promise<Summary | undefined>): Promise<void> {
  const { revision } = solver.value;
  latest.value = null;
  const summary = await investigate(label, work);
  if (summary) show({ subject: subject.value, summary, revision });
}

export function diagnose(): Promise<void> {
  return ask("Trying the known mistakes", () =>
    engine.diagnose(content.value, fields.answer.value, Number(fields.part.value)),
  );
}

export function compare(): Promise<void> {
  return ask("Reading the log", () => engine.compare(content.value, true, fields.log.value));
}

function runs(program: Program): RunSolver {
  return proxy(runner.start(program, (label) => relabelJob("debug", label)));
}

export function judge(): Promise<void> {
  const program = solver.value;
  return ask("Starting", async () => {
    await whenLoaded();
    const [{ text, isExact }, name] = [content.value, openMap.value.name.value];
    const isInput = openMap.value !== example && info.value?.looks_like_input && !info.value.refusal;
    return engine.judge(
      textsOf(program),
      program.entry,
      isInput ? { name, text, is_exact: isExact } : null,
      runs(program),
    );
  });
}

/** Runs the code, as it is now, on the map of the report, and compares what it prints with the rules. */
export async function runOnFailingMap(): Promise<void> {
  const [before, program, failing] = [report.value, solver.value, report.value?.summary.failing_run];
  if (!before || !failing?.map) return;
  const map = { text: failing.map, isExact: true };
  const rerun = await investigate("Starting", async () => {
    const { stdout, stderr, stop, place } = await engine.runOnce(
      textsOf(program),
      program.entry,
      failing,
      runs(program),
    );
    const comparison = await engine.compare(map, false, stdout || stderr);
    const output = `${stdout}${stderr}`.slice(-MOST_SHOWN);
    return { output, comparison, place, stop, revision: program.revision };
  });
  if (rerun) show({ ...before, rerun });
}
