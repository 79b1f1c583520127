// Builds the bindings into src/wasm.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @type {(program: string, args: string[], env?: NodeJS.ProcessEnv) => string} */
const run = (program, args, env) =>
  execFileSync(program, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

/** The search path of a Rust that has the target. @type {() => string} */
function toolchainPath() {
  const path = process.env.PATH ?? "";
  if (existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET]))) return path;
  return run("bash", ["../.ci/toolchain", "cross"]) + delimiter + path;
}

// Less inlining and unrolling makes the download a tenth smaller, and no slower.
const RUSTFLAGS =
  "-C target-feature=+simd128 -C llvm-args=-inline-threshold=60 -C llvm-args=-unroll-runtime=false";
const env = { ...process.env, PATH: toolchainPath(), RUSTFLAGS };
// The debugger is a file of its own, so that the first view does not have to download it.
const PARTS = ["player", "debugger"];
const packages = PARTS.flatMap((part) => ["-p", `minecart-${part}`]);
run(
  "cargo",
  ["build", "--locked", "--release", "--target", TARGET, "--target-dir", "target/wasm", ...packages],
  env,
);
for (const part of PARTS) {
  const built = `target/wasm/${TARGET}/release/minecart_${part}.wasm`;
  run("cargo", ["run", "--locked", "-p", "minecart-bindgen", "--", built, "src/wasm"]);
}
