// Keeps the workers in which a solver runs, and ends them when a solver has to be stopped.

import { type Remote, wrap } from "comlink";
import type { RunSolver } from "../engine/debugger";
import { spawn } from "../spawn";
import type { RunResult } from "../wasm/minecart_debugger";
import type { Compiled } from "./node/compile";
import type { NodeRuntime } from "./node/worker";
import nodeScript from "./node/worker?worker&url";
import type { PythonRuntime } from "./python/worker";
import pythonScript from "./python/worker?worker&url";
import type { Program, Task } from "./run";

/** A runtime stops a solver itself, and says where. Only if that fails does it get ended, this much later. */
const GRACE_MILLISECONDS = 1_500;

function failToLoad(name: string): never {
  throw new Error(`${name} could not be loaded. Check your connection, and press “Judge it” again.`);
}

class Child<T> {
  readonly remote: Remote<T>;
  /** Rejects when the worker fails or is ended. */
  private readonly ending: Promise<never>;
  end: () => void = () => {};

  constructor(worker: Worker) {
    this.remote = wrap<T>(worker);
    this.ending = new Promise((_, reject) => {
      this.end = () => {
        worker.terminate();
        reject(new Error("The solver was stopped."));
      };
      worker.onerror = this.end;
    });
    this.ending.catch(() => {});
  }

  /** Waits for a call that loads something, which is no fault of the solver's if it fails. */
  async load(name: string, call: Promise<void>): Promise<void> {
    await Promise.race([call, this.ending]).catch(() => failToLoad(name));
  }

  /** Waits for a call. Gives nothing if the call takes much longer than the run is allowed to. */
  async run<Call>({ order }: Task, call: Call): Promise<Awaited<Call> | undefined> {
    let timer = 0;
    const late = new Promise<undefined>((resolve) => {
      timer = window.setTimeout(resolve, order.milliseconds + GRACE_MILLISECONDS);
    });
    return Promise.race([call, late, this.ending]).finally(() => clearTimeout(timer));
  }
}

export class Runner {
  /** Python is slow to start, so one worker serves all runs, and is reset for each. */
  private python?: Child<PythonRuntime>;
  /** The program that this worker has. */
  private sent?: Program;
  /** JavaScript gets a new worker for each run. The next one starts while the present one runs. */
  private nodes: Child<NodeRuntime>[] = [];
  private compiled = new Map<string, Compiled>();
  private nodeBlob?: string;
  /** Changes with each stop, so that a cancelled job gets no further run. */
  private stops = 0;

  start(program: Program, tell: (label: string) => void): RunSolver {
    const stops = this.stops;
    let runs = 0;
    this.compiled.clear();
    return async (order, isProbe) => {
      if (stops !== this.stops) throw new Error("The solver was stopped.");
      tell(`Run ${++runs} of your solver`);
      const task = { program, order, isProbe };
      try {
        const result = await (program.entry.endsWith(".py")
          ? this.runPython(task, tell)
          : this.runNode(task));
        const { milliseconds } = order;
        return (
          result ?? { stop: "timed_out", stdout: "", stderr: "", milliseconds, place: null, maps_read: [] }
        );
      } catch (error) {
        if (stops === this.stops) this.stop();
        throw error;
      }
    };
  }

  stop(): void {
    for (const child of [this.python, ...this.nodes]) child?.end();
    [this.python, this.nodes, this.stops] = [undefined, [], this.stops + 1];
  }

  private async runPython(task: Task, tell: (label: string) => void): Promise<RunResult | undefined> {
    const isNew = !this.python;
    this.python ??= new Child<PythonRuntime>(spawn(pythonScript));
    const python = this.python;
    if (isNew) {
      tell("Loading Python");
      await python.load("Python", python.remote.load(new URL("python/", location.href).href));
    }
    await python.load(
      "Python",
      python.remote.prepare(isNew || task.program !== this.sent ? task : { ...task, program: undefined }),
    );
    this.sent = task.program;
    const result = await python.run(task, python.remote.run());
    if (result === "needs numpy") {
      tell("Loading numpy");
      await python.load("numpy", python.remote.loadNumpy());
      return this.runPython(task, tell);
    }
    if (!result) {
      python.end();
      this.python = undefined;
    }
    return result;
  }

  private async runNode(task: Task): Promise<RunResult | undefined> {
    // Its script is kept, or each run would ask the server for it again.
    this.nodeBlob ??= await fetch(new URL(nodeScript, import.meta.url))
      .then(async (response) => (response.ok ? URL.createObjectURL(await response.blob()) : Promise.reject()))
      .catch(() => failToLoad("JavaScript"));
    while (this.nodes.length < 2)
      this.nodes.push(new Child(new Worker(this.nodeBlob as string, { type: "module" })));
    const [node] = this.nodes;
    await node.load("JavaScript", node.remote.prepare(task, this.compiled));
    const result = await node.run(task, node.remote.run());
    if (result) this.compiled = (await node.run(task, node.remote.compiled())) ?? this.compiled;
    node.end();
    this.nodes.shift();
    return result;
  }
}
