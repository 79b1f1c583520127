// Long work of the library, done in slices so that the worker still hears from the page.

const SLICE_MILLISECONDS = 12;

export interface Job<T> {
  step(): T | undefined;
  free(): void;
}

/** The running job of each kind. */
const running = new Map<string, Job<unknown>>();

/** Lets waiting messages in. A timer would do too, but waits at least 4 ms. */
export function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function cancel(kind: string): void {
  running.delete(kind);
}

/** The job's result, or nothing if it was cancelled. `between` may give something to wait for. */
export async function finish<T>(
  kind: string,
  job: Job<T>,
  between?: () => Promise<void> | undefined,
): Promise<T | undefined> {
  running.set(kind, job);
  try {
    for (let started = performance.now(); running.get(kind) === job; ) {
      const result = job.step();
      if (result !== undefined) return result;
      const waiting = between?.() ?? (performance.now() > started + SLICE_MILLISECONDS ? pause() : undefined);
      if (waiting) {
        await waiting;
        started = performance.now();
      }
    }
  } finally {
    job.free();
  }
}
