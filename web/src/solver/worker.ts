// The worker in which a pasted solver runs. The page ends it to stop the solver.

import { expose } from "comlink";
import type { loadPyodide } from "pyodide";
import type { Order, RunResult, Stop } from "../wasm/minecart_web";
import harness from "./harness.py?raw";
import { runJavaScript } from "./javascript";
import { Flood, Output } from "./output";

type Write = (text: string) => void;

let runPython: ((source: string, map: string, seconds: number, out: Write, err: Write) => Stop) | undefined;

const solver = {
  async load(language: string, folder: string): Promise<void> {
    if (language !== "python") return;
    // Pyodide only logs a download that fails, and then waits for ever.
    const { fetch: download } = self;
    self.fetch = async (...request) => {
      const response = await download(...request).catch(() => Response.error());
      if (!response.ok) reportError(new Error("a download has failed"));
      return response;
    };
    const module: { loadPyodide: typeof loadPyodide } = await import(
      /* @vite-ignore */ `${folder}pyodide.mjs`
    );
    const python = await module.loadPyodide({ indexURL: folder });
    python.runPython(harness);
    runPython = python.globals.get("run");
  },

  async run(order: Order): Promise<RunResult> {
    const [stdout, stderr, started] = [
      new Output(order.most_output),
      new Output(order.most_output),
      performance.now(),
    ];
    let stop: Stop = "succeeded";
    try {
      if (runPython)
        stop = runPython(
          order.source,
          order.map,
          order.milliseconds / 1000,
          (text) => stdout.write(text),
          (text) => stderr.write(text),
        );
      else await runJavaScript(order, stdout, stderr);
    } catch (error) {
      stop = error instanceof Flood ? "flooded" : "failed";
      stderr.text += String(error);
    }
    return { stop, stdout: stdout.text, stderr: stderr.text, milliseconds: performance.now() - started };
  },
};

export type Solver = typeof solver;
expose(solver);
