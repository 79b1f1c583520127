// The globals that the ports of Node's modules need when they load, and the timers.
//
// A run ends when nothing more is due, so the timers are kept here and not in the browser. That also
// lets us skip the waiting: many solvers pause in each tick, so that a person can watch.

type Callback = (...values: unknown[]) => unknown;

class Timer {
  due = 0;
  keepsRunning = true;

  constructor(
    readonly callback: () => unknown,
    readonly delay: number,
    readonly repeats: boolean,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.due = clock + this.delay;
    timers.delete(this);
    timers.add(this);
    return this;
  }

  ref(): this {
    return Object.assign(this, { keepsRunning: true });
  }

  unref(): this {
    return Object.assign(this, { keepsRunning: false });
  }
}

const timers = new Set<Timer>();
/** The milliseconds that the solver would have waited. */
let clock = 0;

/** Calls the timer that is due next. Says whether there was one that keeps the program running. */
export function callNextTimer(): boolean {
  const all = [...timers];
  if (!all.some((timer) => timer.keepsRunning)) return false;
  const next = all.reduce((first, timer) => (timer.due < first.due ? timer : first));
  clock = next.due;
  if (next.repeats) next.refresh();
  else timers.delete(next);
  next.callback();
  return true;
}

const starter =
  (repeats: boolean) =>
  (callback: Callback, delay?: number, ...values: unknown[]): Timer =>
    new Timer(() => callback(...values), Math.max(Number(delay) || 1, 1), repeats);
const clear = (timer: Timer): void => void timers.delete(timer);

export const timerFunctions = {
  setTimeout: starter(false),
  setInterval: starter(true),
  setImmediate: (callback: Callback, ...values: unknown[]): Timer =>
    new Timer(() => callback(...values), 0, false),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

function hrtime([seconds, nanoseconds] = [0, 0]): [number, number] {
  const elapsed = Math.round(performance.now() * 1e6) - seconds * 1e9 - nanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}

Object.assign(globalThis, timerFunctions, {
  global: globalThis,
  process: {
    env: {},
    platform: "linux",
    version: "v20.0.0",
    versions: { node: "20.0.0" },
    cwd: (): string => "/",
    nextTick: (callback: Callback, ...values: unknown[]): void => queueMicrotask(() => callback(...values)),
    hrtime: Object.assign(hrtime, { bigint: (): bigint => BigInt(Math.round(performance.now() * 1e6)) }),
    uptime: (): number => performance.now() / 1e3,
    memoryUsage: (): object => ({ rss: 0, heapTotal: 0, heapUsed: 0 }),
    emitWarning: (): void => {},
  },
});
