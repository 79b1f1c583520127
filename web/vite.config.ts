import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const PYTHON_FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

/** Serves Python from the page's own folder. It finds its files by name, so they are not bundled. */
const python: Plugin = {
  name: "python",
  generateBundle(): void {
    for (const name of PYTHON_FILES) {
      this.emitFile({
        type: "asset",
        fileName: `python/${name}`,
        source: readFileSync(`node_modules/pyodide/${name}`),
      });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [python],
  worker: { format: "es" },
  build: { assetsInlineLimit: 0 },
});
