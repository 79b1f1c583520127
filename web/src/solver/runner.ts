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
    this.solver ??= new Promise((resolve, reject) => {
      const fail = (): void => {
        const name = this.language === "python" ? "Python" : "The part of the page that runs your solver";
        reject(new Error(`${name} could not be loaded. Check your connection, and press “Judge it” again.`));
      };
      this.worker = Object.assign(spawn(script), { onerror: fail });
      const remote = wrap<Solver>(this.worker);
      remote
        .load(this.language, new URL("python/", location.href).href)
        .then(() => resolve({ remote }), fail);
    });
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
