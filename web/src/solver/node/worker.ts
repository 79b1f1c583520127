// Runs a JavaScript or TypeScript solver as Node would. Each worker serves one run, so each starts clean.

// The ports of Node's modules need these globals as they load.
import "./globals";
import { expose } from "comlink";
import { pause } from "../../engine/jobs";
import type { Place, RunResult, Stop } from "../../wasm/minecart_debugger";
import { Run, type Task, TOP, WATCH_MILLISECONDS } from "../run";
import { createFileSystems, install } from "./builtins";
import type { Compiled } from "./compile";
import { callNextTimer } from "./globals";
import { CompileError, Modules } from "./modules";

/** The clock is slower to read than a short loop is to turn. */
const TURNS_PER_CHECK = 64;
/** It is thrown through the solver's code, to get out of it when the run is over. */
const OVER = Symbol("the run is over");

interface Loop {
  path: string;
  line: number;
  /** How many calls deep it is. */
  depth: number;
}

let run: Run;
let modules: Modules;
let result: RunResult | undefined;
let turns = 0;
/** Once a limit is passed: why, until when the solver is watched, and the loops that turn. */
let watch: { stop: Stop; until: number; loops: Map<string, Loop> } | undefined;

function end(stop: Stop, place: Place | null = null): void {
  result ??= run.result(stop, place);
}

function exit(code: number | string = process.exitCode ?? 0): never {
  if (process.listenerCount("exit") > 0) {
    const listeners = process.listeners("exit");
    process.removeAllListeners("exit");
    for (const listener of listeners) listener(Number(code));
  }
  end(Number(code) === 0 ? "succeeded" : "failed");
  throw OVER;
}

function fail(thrown: unknown): void {
  if (result) return;
  const error = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : `Uncaught ${String(thrown)}`;
  const [, path, line] =
    new RegExp(`(${TOP}(?!.*node_modules)[^:]+):(\\d+)`).exec(Object(thrown).stack ?? "") ?? [];
  const place =
    thrown instanceof CompileError ? thrown : path && { path: decodeURI(path), line: Number(line) };
  run.stderr.write(`${place ? `${place.path}:${place.line}\n` : ""}${error}\n`);
  const isTooDeep = /call stack|too much recursion/i.test(error);
  end(isTooDeep ? "too_deep" : "failed", place ? { path: place.path, line: place.line, error } : null);
}

/** Each turn of each loop calls this. The loop that does not end is the outermost that still turns. */
function onLoop(path: string, line: number): void {
  if (result) throw OVER;
  if (watch && !watch.loops.has(path + line)) {
    watch.loops.set(path + line, { path, line, depth: new Error().stack?.split("\n").length ?? 0 });
  }
  if (++turns % TURNS_PER_CHECK !== 0) return;
  const stop = run.reasonToStop();
  if (stop === "succeeded") end(stop);
  else if (stop) watch ??= { stop, until: performance.now() + WATCH_MILLISECONDS, loops: new Map() };
  if (!watch || performance.now() < watch.until) return;
  const [outermost] = [...watch.loops.values()].sort((a, b) => a.depth - b.depth || a.line - b.line);
  end(watch.stop, { path: outermost.path, line: outermost.line, error: null });
}

const runtime = {
  async prepare(task: Task, compiled: Map<string, Compiled>): Promise<void> {
    run = new Run(task);
    const [real, watched] = createFileSystems(run);
    modules = new Modules(run, real, install(run, watched, exit), compiled, onLoop);
    Error.stackTraceLimit = 100;
    addEventListener("error", (event) => {
      event.preventDefault();
      fail(event.error);
    });
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      fail(event.reason);
    });
  },

  async run(): Promise<RunResult> {
    run.startClock();
    try {
      Promise.resolve(modules.load(run.argv[0], null)).catch(fail);
      // The browser tells of a rejected promise in a task of its own, so it takes a few idle turns to be sure.
      for (let idle = 0; idle < 3 && !result; idle = callNextTimer() ? 0 : idle + 1) {
        await pause();
        const stop = run.reasonToStop();
        if (stop && !watch) end(stop);
      }
      exit();
    } catch (thrown) {
      fail(thrown);
    }
    return result as RunResult;
  },

  compiled: (): Map<string, Compiled> => modules.compiled,
};

export type NodeRuntime = typeof runtime;
expose(runtime);
