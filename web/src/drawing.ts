// Strokes of the drawing tools, by pointer or by keyboard.

import { signal } from "@preact/signals";
import type { Point } from "./engine/camera";
import { saved } from "./saved";
import { complain, engine, info, load } from "./session";
import type { Tool } from "./wasm/minecart_web";

export const tool = signal<Tool | "pan">("loop");

let cursor: Point = [0, 0];
let anchor: Point | undefined;
/** Each stroke edits the map that the one before has left. */
let queue: Promise<void> = Promise.resolve();

export function isDrawing(): boolean {
  return saved.tab.value === "draw" && tool.value !== "pan";
}

function inTurn(step: () => Promise<void> | void): void {
  queue = queue.then(step).catch(complain);
}

function preview(): void {
  void engine.preview(
    tool.value === "pan" ? undefined : { tool: tool.value, from: anchor ?? cursor, to: cursor },
  );
}

export function pointAt(place: Point): void {
  inTurn(async () => {
    cursor = await engine.cellAt(place);
    preview();
  });
}

export function moveBy(dx: number, dy: number): void {
  inTurn(() => {
    cursor = [Math.max(cursor[0] + dx, 0), Math.max(cursor[1] + dy, 0)];
    preview();
  });
}

export function begin(): void {
  inTurn(() => {
    anchor = cursor;
  });
}

export function abandon(): void {
  inTurn(() => {
    anchor = undefined;
    preview();
  });
}

async function finish(): Promise<void> {
  const from = anchor;
  anchor = undefined;
  preview();
  if (!from || tool.value === "pan") return;
  await load({ text: await engine.edited({ tool: tool.value, from, to: cursor }), isDrawn: true }, true);
  if (!info.value?.looks_like_input) saved.isRevealed.value = true;
}

export function end(): void {
  inTurn(finish);
}

/** The first press begins a stroke and the second ends it. A cart takes only one. */
export function press(): void {
  inTurn(async () => {
    const isBegun = anchor !== undefined || tool.value === "cart";
    anchor ??= cursor;
    if (isBegun) await finish();
  });
}
