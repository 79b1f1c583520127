// Tests "type": "module", with named and default exports across files. Right.
import { readFileSync } from "node:fs";
import { solve } from "./lib/solve.js";

const { first, last } = solve(readFileSync(new URL("../input.txt", import.meta.url), "utf8"));
console.log(`Part 1: ${first}\nPart 2: ${last}`);
