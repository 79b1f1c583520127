// The debugger's side of the engine's worker. Its part of the library is loaded when it is first called.

import type { Content } from "../maps/list";
import init, {
  CompareJob,
  DiagnoseJob,
  type FailingRun,
  JudgeJob,
  type OpenMap,
  type Order,
  OtherRun,
  Project,
  type RunResult,
  type SceneInfo,
  type Summary,
} from "../wasm/minecart_debugger";
import type { Viewer } from "../wasm/minecart_player";
import { finish, type Job } from "./jobs";
import type { Beside } from "./stage";

/** Runs the solver once. A probe ends as soon as the solver reads the map. */
export type RunSolver = (order: Order, isProbe: boolean) => Promise<RunResult>;

let loading: Promise<unknown> | undefined;

async function load(): Promise<void> {
  loading ??= init();
  await loading.catch(() => {
    loading = undefined;
    throw new Error("The debugger could not be loaded. Check your connection, and try again.");
  });
}

async function summarise(
  job: Job<string>,
  between?: () => Promise<void> | undefined,
): Promise<Summary | undefined> {
  const json = await finish("debug", job, between);
  return json === undefined ? undefined : JSON.parse(json);
}

async function withProject<T>(
  texts: Texts,
  entry: string,
  work: (project: Project) => Promise<T>,
): Promise<T> {
  await load();
  const project = new Project(entry);
  for (const [path, text] of Object.entries(texts)) project.add_file(path, text);
  return work(project).finally(() => project.free());
}

/** The text of each of the solver's files, by its path. */
type Texts = Record<string, string>;

async function findSetUp(project: Project, run: RunSolver): Promise<Order["set_up"]> {
  const probes: Order[] = JSON.parse(project.probes());
  for (const probe of probes) {
    const { maps_read, stop } = await run(probe, true);
    // To try the others with a solver that hangs would only make the user wait.
    if (maps_read.length > 0 || stop === "timed_out") return probe.set_up;
  }
  return probes[0].set_up;
}

export const debuggerCalls = {
  async diagnose({ text, isExact }: Content, answer: string, part: number): Promise<Summary | undefined> {
    await load();
    return summarise(new DiagnoseJob(text, isExact, answer, part));
  },

  async compare({ text, isExact }: Content, isOpenMap: boolean, log: string): Promise<Summary | undefined> {
    await load();
    return summarise(new CompareJob(text, isExact, isOpenMap, log));
  },

  judge(texts: Texts, entry: string, openMap: OpenMap | null, run: RunSolver): Promise<Summary | undefined> {
    return withProject(texts, entry, async (project) => {
      const setUp = await findSetUp(project, run);
      const job = new JudgeJob(project, JSON.stringify(setUp), JSON.stringify(openMap));
      return summarise(job, () => {
        const order = job.order();
        if (order) return run(JSON.parse(order), false).then((result) => job.answer(JSON.stringify(result)));
      });
    });
  },

  runOnce(texts: Texts, entry: string, { map, set_up }: FailingRun, run: RunSolver): Promise<RunResult> {
    return withProject(texts, entry, (project) =>
      run(JSON.parse(project.single_run(map ?? "", JSON.stringify(set_up))), false),
    );
  },
};

/** `trueRun` plays the scene's map by the rules. */
export async function besideFor(
  scene: SceneInfo,
  map: Content,
  trueRun: Viewer,
): Promise<Beside | undefined> {
  const { beside: title, theory, logged } = scene;
  if (!title) return;
  if (theory) {
    await load();
    const run = new OtherRun(map.text, map.isExact, theory);
    // Up to the scene's tick both runs have had the same crashes, so there the next ones can be numbered.
    const numberedFrom = (tick: bigint): number | undefined =>
      tick === BigInt(scene.tick) ? scene.earlier_crashes + 1 : undefined;
    return { title, cartsAt: (tick) => run.carts_at(tick, numberedFrom(tick)), free: () => run.free() };
  }
  // A log agrees with the rules up to the scene's tick, and is not known after it.
  const cartsAt = (tick: bigint): Uint32Array | undefined => {
    if (tick < BigInt(scene.tick)) return trueRun.carts();
    return tick === BigInt(scene.tick) ? Uint32Array.from(logged ?? []) : undefined;
  };
  return { title, cartsAt, free: () => {} };
}
