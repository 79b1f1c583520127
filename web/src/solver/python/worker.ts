// Runs Python solvers in Pyodide.
//
// Each run must start clean, but starting Python takes seconds. So it is started once, and a copy of
// its memory is put back before each run, which takes a few milliseconds. Pyodide's own interface keeps
// state outside that memory, and gives up for good after an exit or a stack overflow. So runs go through
// Python's C interface instead.

import { expose } from "comlink";
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Place, RunResult, Stop } from "../../wasm/minecart_debugger";
import { MAP_FILE, Run, type Task, WATCH_MILLISECONDS } from "../run";
import { Disk } from "./disk";
import harness from "./harness.py?raw";

/** The signals on which the harness looks for the running loop, and on which it leaves at once. */
const [SIGUSR1, SIGUSR2] = [10, 12];
/** Python asks for signals very often, and the clock is slow to read. */
const POLLS_PER_CHECK = 16;

/** The parts of Emscripten's module that are used here. */
interface Module {
  HEAPU8: Uint8Array;
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
}

/** What the harness says about a run. */
interface Ending {
  modules?: string[];
  place?: Place | null;
  needs_numpy?: boolean;
}

let python: PyodideAPI;
let module: Module;
let disk: Disk;
let folder: string;
let clean: { memory: Uint8Array; stack: number };
/** The modules of the standard library that solvers have used, and those of them that `clean` lacks. */
const used = new Set<string>();
let missing: string[] = [];
let run: Run;
/** Why the run was stopped. Between runs it is set too, so that no signal is sent. */
let stop: Stop | undefined;

function execute(code: string): void {
  if (module._PyRun_SimpleString(module.stringToNewUTF8(`import harness; ${code}`)) !== 0)
    throw new Error(code);
}

function remember(): void {
  clean = { memory: module.HEAPU8.slice(), stack: module.stackSave() };
}

function reset(): void {
  module.HEAPU8.set(clean.memory);
  module.stackRestore(clean.stack);
  disk.openStreams();
}

/** Python takes this for memory that another thread writes a signal's number to. */
function signalSource(): { 0: number } {
  let polls = 0;
  return {
    get 0(): number {
      if (stop || ++polls % POLLS_PER_CHECK !== 0) return 0;
      stop = run.reasonToStop();
      return stop === undefined ? 0 : stop === "succeeded" ? SIGUSR2 : SIGUSR1;
    },
    set 0(_: number) {},
  };
}

const runtime = {
  async load(from: string): Promise<void> {
    // Pyodide only logs a download that fails, and then waits for ever.
    const download = fetch;
    self.fetch = async (...request) => {
      const response = await download(...request).catch(() => Response.error());
      if (!response.ok) reportError(new Error("a download has failed"));
      return response;
    };
    const loader: { loadPyodide: typeof loadPyodide } = await import(/* @vite-ignore */ `${from}pyodide.mjs`);
    python = await loader.loadPyodide({ indexURL: from });
    [module, folder, stop] = [Reflect.get(python, "_module"), from, "succeeded"];
    const writer =
      (stream: "stdout" | "stderr") =>
      (bytes: Uint8Array): number => {
        run?.[stream].write(bytes);
        return bytes.length;
      };
    python.setStdout({ write: writer("stdout") });
    python.setStderr({ write: writer("stderr") });
    python.setInterruptBuffer(signalSource() as unknown as Int32Array);
    python.FS.writeFile("/lib/python3.14/site-packages/harness.py", harness);
    python.FS.writeFile(MAP_FILE, "");
    disk = new Disk(python.FS);
    execute("harness.set_up()");
    remember();
  },

  async loadNumpy(): Promise<void> {
    reset();
    python.unpackArchive(await (await fetch(`${folder}numpy.whl`)).arrayBuffer(), "zip", {
      extractDir: "/lib/python3.14/site-packages",
    });
    // A compiled module that is loaded after `remember` would not survive `reset`.
    execute("import importlib; importlib.invalidate_caches(); import numpy.fft, numpy.linalg, numpy.random");
    remember();
  },

  /** Without a program, it is that of the last run. */
  async prepare(task: Omit<Task, "program"> & Partial<Task>): Promise<void> {
    if (missing.length > 0) {
      reset();
      execute(`harness.import_all(${JSON.stringify(missing)})`);
      remember();
      missing = [];
    }
    run = new Run(task.program ? (task as Task) : { ...task, program: run.task.program });
    disk.fill(run);
    reset();
  },

  async run(): Promise<RunResult | "needs numpy"> {
    let exit: Stop = "failed";
    stop = undefined;
    run.startClock();
    try {
      execute(`harness.run(${JSON.stringify(run.argv)}, ${WATCH_MILLISECONDS / 1000})`);
    } catch (thrown) {
      if (Reflect.get(Object(thrown), "status") === 0) exit = "succeeded";
      // Firefox has a name of its own for a stack overflow.
      if (/^(RangeError|InternalError)/.test(String(thrown))) exit = "too_deep";
      if (thrown instanceof Error && !("status" in thrown)) run.stderr.write(`${thrown}\n`);
    }
    const { modules = [], place = null, needs_numpy }: Ending = JSON.parse(disk.takeResult());
    const result = run.result(stop ?? exit, place);
    stop = "succeeded";
    missing = modules.filter((name) => !used.has(name));
    for (const name of missing) used.add(name);
    return needs_numpy ? "needs numpy" : result;
  },
};

export type PythonRuntime = typeof runtime;
expose(runtime);
