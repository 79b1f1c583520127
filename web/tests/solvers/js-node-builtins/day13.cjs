// Tests process, assert, util, events, perf_hooks, path, Buffer, global and setImmediate. Right.
const assert = require("node:assert");
const EventEmitter = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { performance } = require("node:perf_hooks");
const process = require("node:process");
const util = require("node:util");

const started = [process.hrtime(), process.hrtime.bigint(), performance.now()];
const bytes = fs.readFileSync("input.txt");
assert(Buffer.isBuffer(bytes));
global.rows = bytes
  .toString("latin1")
  .split("\n")
  .map((row) => Buffer.from(row));
let carts = rows.flatMap((row, y) =>
  Array.from(row, (b, x) => ({ x, y, d: Buffer.from("^>v<").indexOf(b), n: 0 })).filter((c) => c.d >= 0),
);
const mine = new EventEmitter();
mine.once("crash", (c) => process.stdout.write(util.format("Part 1: %d,%d\n", c.x, c.y)));
mine.on("end", (c) => {
  assert.strictEqual(carts.length, 1);
  process.stdout.write(Buffer.from(`Part 2: ${c.x},${c.y}\n`));
  const times = [
    process.hrtime(started[0])[0],
    process.hrtime.bigint() - started[1],
    performance.now() - started[2],
  ];
  process.stderr.write(
    `${path.basename(__filename, ".cjs")} took ${times.map((t) => util.inspect(t)).join(" / ")}\n`,
  );
});
setImmediate(function tick() {
  for (const c of carts.sort((a, b) => a.y - b.y || a.x - b.x)) {
    if (c.dead) continue;
    c.x += [0, 1, 0, -1][c.d];
    c.y += [-1, 0, 1, 0][c.d];
    const byte = rows[c.y][c.x];
    assert.notEqual(byte, 32, "off the rails");
    c.d = byte === 43 ? (c.d + 3 + (c.n++ % 3)) % 4 : c.d ^ { 47: 1, 92: 3 }[byte];
    const o = carts.find((o) => o !== c && !o.dead && o.x === c.x && o.y === c.y);
    if (!o) continue;
    o.dead = c.dead = true;
    mine.emit("crash", c);
  }
  carts = carts.filter((c) => !c.dead);
  if (carts.length > 1) setImmediate(tick);
  else mine.emit("end", carts[0]);
});
