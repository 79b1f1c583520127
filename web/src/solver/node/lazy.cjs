// Each run starts a new worker, and these packages are slow to set up. Unlike an import, `require` waits
// until one is wanted.
module.exports = {
  acorn: () => /** @type {typeof import("acorn")} */ (require("acorn")),
  assert: () => /** @type {typeof import("node:assert")} */ (require("node:assert")),
  sucrase: () => /** @type {typeof import("sucrase")} */ (require("sucrase")),
  util: () => /** @type {typeof import("node:util")} */ (require("node:util")),
};
