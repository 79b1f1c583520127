// `require`: finds, compiles and runs the solver's modules.

import path from "node:path";
import url from "node:url";
import type { Run } from "../run";
import type { FileSystem } from "./builtins";
import { type Compiled, compile } from "./compile";

const ENDINGS = ["", ".js", ".ts", ".json", ".cjs", ".mjs", "/index.js", "/index.ts"];
/** Called by another name, it runs code outside this function's scope. */
// biome-ignore lint/security/noGlobalEval: to run the user's own code is this worker's job
const evaluate = eval;

interface Module {
  exports: unknown;
  filename: string;
  parent: Module | null;
}

/** A syntax error, with the place that its stack does not have. */
export class CompileError extends SyntaxError {
  constructor(
    readonly path: string,
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export class Modules {
  private readonly cache = new Map<string, Module>();
  private main?: Module;

  constructor(
    private readonly run: Run,
    private readonly fs: FileSystem,
    private readonly builtins: Record<string, unknown>,
    /** By path. It is kept from run to run, as compiling takes longer than most runs. */
    readonly compiled: Map<string, Compiled>,
    private readonly onLoop: (file: string, line: number) => void,
  ) {
    builtins.module = {
      createRequire: (from: string | URL): unknown =>
        this.requireFor(url.fileURLToPath(new URL(from, "file:///")), null),
    };
  }

  /** Runs a file. If it is the first, and an ES module, the result is a promise of its end. */
  load(file: string, parent: Module | null): unknown {
    const module: Module = { exports: {}, filename: file, parent };
    this.main ??= module;
    this.cache.set(file, module);
    this.run.reads(file, file);
    const text = this.fs.readFileSync(file, "utf8");
    if (file.endsWith(".json")) return Object.assign(module, { exports: JSON.parse(text) });

    const { code, isModule } = this.compile(file, text);
    const [require, dirname, isMain] = [
      this.requireFor(file, module),
      path.dirname(file),
      module === this.main,
    ];
    const scope = {
      require,
      exports: module.exports,
      __loop: (line: number): void => this.onLoop(file, line),
      __meta: { url: url.pathToFileURL(file).href, dirname, filename: file, main: isMain },
      __import: async (name: string): Promise<unknown> => require(name),
      // Pasted TypeScript is in a file that is named like JavaScript, and has these as any TypeScript does.
      ...(isModule && !file.endsWith("/solver.js") ? {} : { module, __dirname: dirname, __filename: file }),
    };
    // The inner function lets the code declare any of those names itself.
    const body = `(function (${Object.keys(scope)}) { return (${isMain && /\bawait\b/.test(code) ? "async " : ""}function () {${code}\n}).call(exports) })`;
    return evaluate(`${body}\n//# sourceURL=${encodeURI(file)}`)(...Object.values(scope));
  }

  private compile(file: string, text: string): Compiled {
    try {
      const known = this.compiled.get(file);
      const compiled = known?.source === text ? known : compile(file, text);
      this.compiled.set(file, compiled);
      return compiled;
    } catch (error) {
      const { message, loc } = error as { message: string; loc?: { line: number } };
      throw new CompileError(file, loc?.line ?? 1, message.replace(/ \(\d+:\d+\)$/, ""));
    }
  }

  private requireFor(from: string, parent: Module | null): (name: string) => unknown {
    const resolve = (name: string): string => {
      const found = this.resolve(
        name.startsWith("file:") ? url.fileURLToPath(name) : name,
        path.dirname(from),
      );
      if (!found)
        throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
      return found;
    };
    const require = (name: string): unknown => {
      if (Object.hasOwn(this.builtins, name.replace(/^node:/, "")))
        return this.builtins[name.replace(/^node:/, "")];
      const file = resolve(name);
      if (!this.cache.has(file)) this.load(file, parent);
      return this.cache.get(file)?.exports;
    };
    return Object.assign(require, { resolve, main: this.main, cache: {}, extensions: {} });
  }

  private resolve(name: string, folder: string): string | undefined {
    const isFile = (file: string): boolean => this.fs.existsSync(file) && this.fs.statSync(file).isFile();
    const isPath = /^\.{0,2}\/|^\.\.?$/.test(name);
    const base = isPath ? path.resolve(folder, name) : path.join(folder, "node_modules", name);
    const settings = `${base}/package.json`;
    const main = isFile(settings) ? JSON.parse(this.fs.readFileSync(settings, "utf8")).main : undefined;
    // TypeScript imports a file by the name that it has when it is compiled.
    const bases = [...(main ? [path.join(base, main)] : []), base, base.replace(/js$/, "ts")];
    const found = bases.flatMap((base) => ENDINGS.map((ending) => base + ending)).find(isFile);
    return found ?? (isPath || folder === "/" ? undefined : this.resolve(name, path.dirname(folder)));
  }
}
