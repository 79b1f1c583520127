// Node's `url`. The usual port has only the old interface, which lacks the two functions that solvers use.
module.exports = {
  URL,
  URLSearchParams,
  fileURLToPath: (/** @type {string | URL} */ url) => decodeURIComponent(new URL(url).pathname),
  pathToFileURL: (/** @type {string} */ file) =>
    new URL(`file://${encodeURI(require("node:path").resolve(file))}`),
};
