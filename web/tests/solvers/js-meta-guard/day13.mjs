// Tests a main guard on import.meta.url, process.argv and a generator. Right.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export function* events(text) {
  const width = Math.max(...text.split("\n").map((row) => row.length));
  const flat = text
    .split("\n")
    .map((row) => row.padEnd(width))
    .join("");
  const carts = new Map(
    Array.from(flat.matchAll(/[<>^v]/g), (m) => [m.index, { d: "^>v<".indexOf(m[0]), n: 0 }]),
  );
  const name = (at) => `${at % width},${Math.floor(at / width)}`;
  while (carts.size > 1) {
    for (const [from, cart] of [...carts].sort(([a], [b]) => a - b)) {
      if (carts.get(from) !== cart) continue;
      carts.delete(from);
      const to = from + [-width, 1, width, -1][cart.d];
      if (carts.delete(to)) yield name(to);
      else carts.set(to, cart);
      if (flat[to] === "+") cart.d = (cart.d + (cart.n++ % 3) - 1) & 3;
      else cart.d ^= { "/": 1, "\\": 3 }[flat[to]] ?? 0;
    }
  }
  yield* [...carts.keys()].map(name);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const all = [...events(readFileSync(process.argv[2], "utf-8"))];
  console.log("Part 1:", all.at(0));
  console.log("Part 2:", all.at(-1));
}
