// Runs a JavaScript solver among stand-ins for the parts of Node that solvers use. Every file is the map.

import type { Order } from "../wasm/minecart_web";
import type { Output } from "./output";

type Listener = (...values: unknown[]) => void;

class Exit extends Error {}

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** Turns the lines of an ES module into those of a script. */
function asScript(source: string): string {
  return source
    .replace(/^#!.*/, "")
    .replace(
      /^\s*import\s+(?:\*\s+as\s+)?([^;"']+?)\s+from\s+(["'][^"']+["'])/gm,
      (_, names: string, from: string) => `const ${names.replaceAll(" as ", ": ")} = require(${from})`,
    )
    .replace(/^\s*export\s+(default\s+|(?=\w))/gm, (_, isDefault: string) =>
      isDefault ? "module.exports = " : "",
    )
    .replaceAll("import.meta", "({ url: 'file:///day13.js', dirname: '.' })");
}

function show(value: unknown): string {
  const plain = (_: string, inner: unknown): unknown =>
    inner instanceof Map || inner instanceof Set
      ? [...inner]
      : typeof inner === "bigint"
        ? Number(inner)
        : inner;
  return typeof value === "object" && !(value instanceof Error)
    ? JSON.stringify(value, plain)
    : String(value);
}

export async function runJavaScript({ source, map }: Order, stdout: Output, stderr: Output): Promise<void> {
  const pending: Promise<unknown>[] = [];
  const rejections: unknown[] = [];
  const later = (work: () => unknown): void => void pending.push(Promise.resolve().then(work));
  const contents = (options?: unknown): unknown =>
    options ? map : Object.assign(new TextEncoder().encode(map), { toString: () => map });
  const stream = (event: string, pieces: string[]): object => {
    const self = {
      on(name: string, listener: Listener): object {
        if (name === event) later(() => pieces.map((piece) => listener(piece)));
        if (name === "end" || name === "close") later(() => later(listener));
        return self;
      },
      once: (name: string, listener: Listener): object => self.on(name, listener),
      async *[Symbol.asyncIterator](): AsyncGenerator<string> {
        yield* pieces;
      },
      setEncoding: (): object => self,
      resume: (): object => self,
      close: (): void => {},
      fd: 0,
    };
    return self;
  };
  const promises = { readFile: async (_: unknown, options?: unknown): Promise<unknown> => contents(options) };
  const join = (...parts: string[]): string => parts.join("/");
  const modules: Record<string, unknown> = {
    fs: {
      readFileSync: (_: unknown, options?: unknown): unknown => contents(options),
      readFile: (_: unknown, ...rest: unknown[]): void =>
        later(() => (rest.at(-1) as Listener)(null, contents(rest.length > 1))),
      createReadStream: (): object => stream("data", [map]),
      existsSync: (): boolean => true,
      promises,
    },
    "fs/promises": promises,
    readline: { createInterface: (): object => stream("line", map.replace(/\n$/, "").split("\n")) },
    path: { join, resolve: join, dirname: (): string => "." },
    url: { fileURLToPath: String },
    os: { EOL: "\n" },
  };
  const printTo =
    (output: Output): Listener =>
    (...values) =>
      output.write(`${values.map(show).join(" ")}\n`);
  const [log, quiet] = [printTo(stdout), (): void => {}];
  const require = (name: string): unknown => {
    const found = modules[name.replace("node:", "")];
    if (!found)
      throw new Error(`the page has no module "${name}": paste what the solver needs along with it`);
    return found;
  };
  const module = { exports: {} };
  const surroundings = {
    require: Object.assign(require, { main: module }),
    module,
    exports: module.exports,
    __dirname: ".",
    __filename: "day13.js",
    console: {
      log,
      info: log,
      dir: log,
      table: log,
      debug: log,
      error: printTo(stderr),
      warn: printTo(stderr),
      time: quiet,
      timeEnd: quiet,
      assert: quiet,
      clear: quiet,
    },
    process: {
      argv: ["node", "day13.js", "input.txt"],
      env: {},
      cwd: (): string => ".",
      stdin: stream("data", [map]),
      stdout: { write: (text: unknown): void => stdout.write(String(text)) },
      exit(): never {
        throw new Exit();
      },
    },
  };
  const onRejection = (event: PromiseRejectionEvent): void => {
    event.preventDefault();
    rejections.push(event.reason);
  };
  addEventListener("unhandledrejection", onRejection);
  try {
    // The inner block lets the solver declare these names itself.
    await new AsyncFunction(...Object.keys(surroundings), `{${asScript(source)}\n}`)(
      ...Object.values(surroundings),
    );
    do {
      await Promise.all(pending.splice(0));
      await new Promise((resolve) => setTimeout(resolve));
    } while (pending.length > 0);
    if (rejections.length > 0) throw rejections[0];
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
  } finally {
    removeEventListener("unhandledrejection", onRejection);
  }
}
