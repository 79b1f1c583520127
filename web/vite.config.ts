import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";

const PYTHON_FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];
const WHEELS = "target/wheels";

/** What a solver, and each port of one of Node's modules, gets for each such module. */
const NODE_MODULES = {
  assert: "node_modules/assert",
  buffer: "node_modules/buffer",
  events: "node_modules/events",
  path: "node_modules/path-browserify",
  process: "src/solver/node/process.cjs",
  stream: "node_modules/readable-stream",
  url: "src/solver/node/url.cjs",
  util: "node_modules/util",
};

/** Downloads numpy's own build for this Pyodide, and gives its path. */
function numpyWheel(): string {
  const { python, abi_version } = JSON.parse(
    readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"),
  ).info;
  const [folder, platform] = [`${WHEELS}/${abi_version}`, `pyemscripten_${abi_version}_wasm32`];
  const options = `--quiet --disable-pip-version-check --only-binary :all: --python-version ${python} --platform ${platform}`;
  execFileSync("python3", `-m pip download ${options} --requirement numpy.txt --dest ${folder}`.split(" "), {
    stdio: "inherit",
  });
  const version = /numpy==(\S+)/.exec(readFileSync("numpy.txt", "utf8"))?.[1];
  return `${folder}/${readdirSync(folder).find((name) => name.startsWith(`numpy-${version}-`))}`;
}

/** Serves Python from the page's own folder. It finds its files by name, so they are not bundled. */
const python: Plugin = {
  name: "python",
  generateBundle(): void {
    const files = [
      ...PYTHON_FILES.map((name) => [name, `node_modules/pyodide/${name}`]),
      ["numpy.whl", numpyWheel()],
    ];
    for (const [name, path] of files) {
      this.emitFile({ type: "asset", fileName: `python/${name}`, source: readFileSync(path) });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [python],
  resolve: {
    alias: Object.entries(NODE_MODULES).map(([name, path]) => ({
      find: new RegExp(`^(node:)?${name}/?$`),
      replacement: resolve(path),
    })),
  },
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1_000 },
});
