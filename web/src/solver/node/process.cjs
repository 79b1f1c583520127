// The ports of Node's modules ask for this module. They must get the solver's `process`.
module.exports = globalThis.process;
