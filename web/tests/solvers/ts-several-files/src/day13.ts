// Tests several files, imported with no extension and as .js, and parameter properties. Right.
import { readFileSync } from "node:fs";
import { Mine } from "./model";

const mine = new Mine(readFileSync("input.txt", "utf8").split("\n"));
while (mine.carts.length > 1) mine.tick();
console.log(`Part 1: ${mine.wrecks[0]}`);
console.log(`Part 2: ${mine.carts[0]}`);
