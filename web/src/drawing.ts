// Strokes of the drawing tools, by pointer or by keyboard. A stroke is a path of neighbouring cells.

import { signal } from "@preact/signals";
import type { Point } from "./engine/camera";
import { content, editMap, mapState, openMap } from "./maps/list";
import { complain } from "./notices";
import { engine, info } from "./player";
import { isRevealed, tab } from "./view";
import type { Tool } from "./wasm/minecart_player";

/** No hand drags quite straight, so a rail turns only when the pointer is this many cells to its side. */
const TURNING_DISTANCE = 0.85;
/** A quick drag jumps many cells at once, and is followed in this many steps for each cell. */
const STEPS_PER_CELL = 4;

export const tool = signal<Tool | "pan">("loop");

let cursor: Point = [0, 0];
/** Where the pointer is, in cells and their fractions. */
let pointer: Point = [0, 0];
/** The stroke that is being drawn. It ends at the cursor. */
let path: Point[] | undefined;
/** Each stroke edits the map that the one before has left. */
let queue: Promise<void> = Promise.resolve();

openMap.subscribe(() => {
  const isFirstEdit = mapState.value.kind === "copy" && !openMap.value.stored;
  if (!isFirstEdit) [cursor, path] = [[0, 0], undefined];
});

export function isDrawing(): boolean {
  return tab.value === "draw" && tool.value !== "pan";
}

function inTurn(step: () => Promise<void> | void): void {
  queue = queue.then(step).catch(complain).then(preview);
}

function preview(): void {
  void engine.preview(tool.value === "pan" ? undefined : { tool: tool.value, path: path ?? [cursor] });
}

function step(dx: number, dy: number): void {
  const next: Point = [cursor[0] + dx, cursor[1] + dy];
  if (next[0] < 0 || next[1] < 0) return;
  cursor = next;
  const takesBack = tool.value === "rail" && String(path?.at(-2)) === String(next);
  if (takesBack) path?.pop();
  else path?.push(next);
}

function stepTowards(point: Point): void {
  const previous = path?.at(-2) ?? cursor;
  for (const axis of [0, 1]) {
    const distance = point[axis] - (cursor[axis] + 0.5);
    const isTurn = tool.value === "rail" && previous[axis] === cursor[axis];
    if (Math.abs(distance) <= (isTurn ? TURNING_DISTANCE : 0.5)) continue;
    if (axis === 0) step(Math.sign(distance), 0);
    else step(0, Math.sign(distance));
  }
}

export function pointAt(place: Point): void {
  const asked = engine.pointAt(place);
  inTurn(async () => {
    const [from, to] = [pointer, await asked];
    pointer = to;
    if (!path) {
      cursor = [Math.max(Math.floor(to[0]), 0), Math.max(Math.floor(to[1]), 0)];
      return;
    }
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const steps = Math.ceil(Math.hypot(dx, dy) * STEPS_PER_CELL);
    for (let done = 1; done <= steps; done++) {
      stepTowards([from[0] + (dx * done) / steps, from[1] + (dy * done) / steps]);
    }
  });
}

export function moveBy(dx: number, dy: number): void {
  inTurn(() => {
    step(dx, dy);
    return engine.bringIntoView(cursor);
  });
}

export function begin(): void {
  inTurn(() => {
    // A finger that just misses the first row or column means that one.
    if (Math.min(...pointer) < -1)
      complain("This is outside the sheet. Draw right of and below its two edges.");
    else path = [cursor];
  });
}

export function abandon(): void {
  inTurn(() => {
    path = undefined;
  });
}

async function finish(): Promise<void> {
  const [cells, before] = [path, content.value];
  path = undefined;
  if (!cells || tool.value === "pan") return;
  // What the user draws is no puzzle whose answers could be spoilt.
  if (!info.value?.looks_like_input && info.value) isRevealed.value = true;
  const text = await engine.edit(
    before.text,
    before.isExact,
    JSON.stringify({ tool: tool.value, path: cells }),
  );
  if (text !== undefined && content.value === before) editMap(text, false);
}

export function end(): void {
  inTurn(finish);
}

/** The first press begins a stroke and the second ends it. A cart takes only one. */
export function press(): void {
  inTurn(async () => {
    const isBegun = path !== undefined || tool.value === "cart";
    path ??= [cursor];
    if (isBegun) await finish();
  });
}
