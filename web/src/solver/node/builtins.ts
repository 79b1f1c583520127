// Node's modules and globals for one run. All but the smallest are ports of the real ones.

import buffer from "node:buffer";
import events from "node:events";
import path from "node:path";
import stream from "node:stream";
import url from "node:url";
import { createFsFromVolume, Volume } from "memfs";
import { format, inspect } from "node-inspect-extracted";
import type { Output } from "../output";
import { MAP_FILE, type Run } from "../run";
import { timerFunctions } from "./globals";
import lazy from "./lazy.cjs";
import { readline } from "./readline";

export type FileSystem = typeof import("node:fs");

/** The functions of `fs` that read the file at a path, and those that only ask about it. */
const READS = /^(readFile|open|createReadStream)(Sync)?$/;
const ASKS = /^(exists|access|l?stat)(Sync)?$/;

/** Modules that a browser cannot offer. A solver may load one and never use it, as for a download. */
const OUT_OF_REACH = [
  "child_process",
  "crypto",
  "http",
  "https",
  "net",
  "tty",
  "v8",
  "vm",
  "worker_threads",
  "zlib",
];

function unavailable(name: string): object {
  const refuse = (): never => {
    throw new Error(`Cannot find module '${name}' in a browser`);
  };
  return new Proxy({}, { get: (_, key) => (key === "__esModule" || key === "then" ? undefined : refuse) });
}

/** The run's files, as they are and as the solver sees them. */
export function createFileSystems(run: Run): [FileSystem, FileSystem] {
  const real = createFsFromVolume(new Volume()) as unknown as FileSystem;
  for (const [file, content] of new Map([...run.ownFiles(), ...run.mapFiles()])) {
    real.mkdirSync(path.dirname(file), { recursive: true });
    real.writeFileSync(file, content);
  }
  const locate = (file: unknown, isRead: boolean): unknown => {
    const given = file === 0 ? "/dev/stdin" : file instanceof URL ? url.fileURLToPath(file) : file;
    if (typeof given !== "string") return file;
    const name = path.resolve(given);
    const found = name === "/dev/stdin" || (run.invents(name) && !real.existsSync(name)) ? MAP_FILE : name;
    if (isRead) run.reads(found, name);
    return found;
  };
  const watched = <T extends object>(functions: T): T =>
    new Proxy(functions, {
      get(_, key): unknown {
        const [value, name] = [Reflect.get(functions as object, key), String(key)];
        if (key === "promises") return watched(value);
        if (!READS.test(name) && !ASKS.test(name)) return value;
        return (file: unknown, ...rest: unknown[]): unknown => {
          const isWrite = name.startsWith("open") && /^[wa]/.test(String(rest[0]));
          return value.call(functions, isWrite ? file : locate(file, READS.test(name)), ...rest);
        };
      },
    });
  // As in Node, the file descriptors 1 and 2 are the two outputs.
  const { writeSync } = real;
  const write = (descriptor: number, data: string, ...rest: never[]): number => {
    if (descriptor > 2) return writeSync(descriptor, data, ...rest);
    (descriptor === 1 ? run.stdout : run.stderr).write(data);
    return data.length;
  };
  Object.assign(real, { writeSync: write });
  return [real, watched(real)];
}

function createConsole({ stdout, stderr }: Run): object {
  const printer =
    (output: Output) =>
    (...values: unknown[]): void =>
      output.write(`${format(...values)}\n`);
  const [log, error, started] = [printer(stdout), printer(stderr), new Map<string, number>()];
  const ignore = (): void => {};
  return {
    ...Object.fromEntries(Object.keys(console).map((name) => [name, ignore])),
    ...{ log, info: log, debug: log, table: log, group: log, error, warn: error, trace: error },
    dir: (value: unknown, options?: object): void => log(inspect(value, options)),
    assert: (isTrue: unknown, ...values: unknown[]): void =>
      isTrue ? undefined : error("Assertion failed", ...values),
    time: (label = "default"): void => void started.set(label, performance.now()),
    timeEnd: (label = "default"): void =>
      log(`${label}: ${(performance.now() - (started.get(label) ?? 0)).toFixed(3)}ms`),
  };
}

/** Completes the globals, and gives the modules by their names. */
export function install(run: Run, fs: FileSystem, exit: (code?: number) => never): Record<string, unknown> {
  const writable = (output: Output): stream.Writable =>
    new stream.Writable({
      decodeStrings: false,
      write(data, _, done): void {
        output.write(data);
        done();
      },
    });
  const stdin = new stream.Readable({
    read(): void {
      this.push(fs.readFileSync(0));
      this.push(null);
    },
  });
  let folder = run.folder;
  Object.assign(Object.setPrototypeOf(process, new events.EventEmitter()), {
    argv: ["node", ...run.argv],
    cwd: (): string => folder,
    chdir(to: string): void {
      folder = path.resolve(to);
    },
    stdin: Object.assign(stdin, { fd: 0 }),
    openStdin: (): stream.Readable => stdin,
    stdout: Object.assign(writable(run.stdout), { fd: 1 }),
    stderr: Object.assign(writable(run.stderr), { fd: 2 }),
    exit,
  });
  Object.assign(globalThis, { Buffer: buffer.Buffer, console: createConsole(run) });
  const after = (delay?: number, value?: unknown): Promise<unknown> =>
    new Promise((resolve) => setTimeout(resolve, delay, value));
  return {
    ...Object.fromEntries(OUT_OF_REACH.map((name) => [name, unavailable(name)])),
    ...{ buffer, console, events, fs, path, process, readline, stream, url },
    get assert(): unknown {
      return lazy.assert();
    },
    get "assert/strict"(): unknown {
      return lazy.assert().strict;
    },
    "fs/promises": fs.promises,
    os: {
      EOL: "\n",
      homedir: (): string => "/home",
      tmpdir: (): string => "/tmp",
      platform: (): string => "linux",
    },
    perf_hooks: { performance, PerformanceObserver },
    "readline/promises": readline,
    timers: timerFunctions,
    "timers/promises": {
      setTimeout: after,
      setImmediate: (value?: unknown): Promise<unknown> => after(0, value),
    },
    get util(): unknown {
      return { ...lazy.util(), format, inspect, TextDecoder, TextEncoder };
    },
  };
}
