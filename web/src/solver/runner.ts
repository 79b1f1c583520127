// Keeps a worker for a pasted solver, and replaces it when it has to be stopped.

import { type Remote, wrap } from "comlink";
import { spawn } from "../spawn";
import type { Order, RunResult } from "../wasm/minecart_web";
import type { Solver } from "./worker";
import script from "./worker?worker&url";

export type Language = "python" | "javascript";

/** Python stops itself on time, and starting it again is slow, so it gets this much longer. */
const GRACE_MILLISECONDS = 1_000;

export class Runner {
  private worker?: Worker;
  private solver?: Promise<{ remote: Remote<Solver> }>;
  private onStop?: () => void;

  constructor(private readonly language: Language) {}

  start(): Promise<{ remote: Remote<Solver> }> {
    this.solver ??= (async () => {
      this.worker = spawn(script);
      const remote = wrap<Solver>(this.worker);
      if (this.language === "python") await remote.loadPython(new URL("python/", location.href).href);
      return { remote };
    })();
    this.solver.catch(() => this.stop());
    return this.solver;
  }

  async run(order: Order): Promise<RunResult> {
    const { remote } = await this.start();
    const stopped = new Promise<RunResult>((resolve) => {
      this.onStop = () =>
        resolve({ stop: "timed_out", stdout: "", stderr: "", milliseconds: order.milliseconds });
    });
    const timer = setTimeout(
      () => this.stop(),
      order.milliseconds + (this.language === "python" ? GRACE_MILLISECONDS : 50),
    );
    return Promise.race([remote.run(order), stopped]).finally(() => clearTimeout(timer));
  }

  stop(): void {
    this.worker?.terminate();
    [this.worker, this.solver] = [undefined, undefined];
    this.onStop?.();
  }
}
