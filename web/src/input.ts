// Keys, mouse and touch.

import * as drawing from "./drawing";
import type { Point } from "./engine/camera";
import { dropped, openFiles } from "./files";
import { loadedDebugger } from "./lazy";
import { addMap, takeStep } from "./maps/list";
import { switchTo } from "./navigation";
import { complain } from "./notices";
import { type Action, act, actOn, engine } from "./player";
import { evidence, tab } from "./view";

const ACTIONS: Record<string, Action> = {
  " ": "toggle_play",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  ".": "next_tick",
  ",": "previous_tick",
  ">": "next_move",
  "<": "previous_move",
  n: "next_crash",
  p: "previous_crash",
  End: "go_to_end",
  e: "go_to_end",
  "]": "follow_next",
  "[": "follow_previous",
  f: "toggle_follow",
};
const WAYS: Record<string, Point> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
  h: [-1, 0],
  l: [1, 0],
  k: [0, -1],
  j: [0, 1],
};

/** The slider has too few steps for a long run, so its arrows go by ticks. */
const SLIDER_ACTIONS: Record<string, Action> = {
  ArrowLeft: "previous_tick",
  ArrowDown: "previous_tick",
  ArrowRight: "next_tick",
  ArrowUp: "next_tick",
};

function focusOn(id: string): void {
  switchTo("watch");
  requestAnimationFrame(() => {
    const element = document.getElementById(id);
    const details = element?.closest("details");
    if (details) details.open = true;
    element?.focus();
    details?.scrollIntoView({ block: "nearest" });
  });
}

const OTHER_KEYS: Record<string, () => unknown> = {
  Home: () => actOn("go_to_tick", "0"),
  0: () => actOn("go_to_tick", "0"),
  o: () => engine.fit(),
  z: () => engine.zoom(1.5),
  x: () => engine.zoom(1 / 1.5),
  g: () => focusOn("go-to-tick"),
  c: () => focusOn("follow-cart"),
  "?": () => focusOn("keys"),
  Escape: drawing.abandon,
};

function isTyping({ target }: Event): boolean {
  const fields = "textarea, select, input:not([type=range], [type=checkbox], [type=file])";
  return target instanceof HTMLElement && (target.matches(fields) || target.isContentEditable);
}

/** The map's text box shares the Undo steps of the drawing tools. */
function undoCommandFor(event: KeyboardEvent): (() => unknown) | undefined {
  const isForMap = isTyping(event) ? (event.target as Element).id === "map-text" : tab.value !== "debug";
  const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  return isForMap && way ? () => takeStep(way as "undo" | "redo") : undefined;
}

/** What a key does, if it is ours. */
function commandFor(event: KeyboardEvent): (() => unknown) | undefined {
  const { key, target } = event;
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) return undoCommandFor(event);
  if (isTyping(event)) return;
  const isOnSlider = target instanceof HTMLInputElement && target.type === "range";
  if (isOnSlider && key in SLIDER_ACTIONS) return () => act(SLIDER_ACTIONS[key]);
  const [isOnMap, way] = [target instanceof HTMLCanvasElement, WAYS[key.toLowerCase()]];
  if (isOnMap && drawing.isDrawing()) {
    if (key === " " || key === "Enter") return drawing.press;
    if (way) return () => drawing.moveBy(...way);
  }
  // Elsewhere these keys press a button or scroll the page.
  if (!isOnMap && !isOnSlider && (key.length > 1 || (key === " " && target !== document.body))) return;
  const step = event.shiftKey ? 300 : 60;
  if (way) return () => engine.pan(way[0] * step, way[1] * step);
  return key in ACTIONS ? () => act(ACTIONS[key]) : OTHER_KEYS[key];
}

export function listenToPointers(canvas: HTMLCanvasElement): void {
  const pointers = new Map<number, Point>();
  let travel = 0;
  const placeOf = (event: MouseEvent): Point => [
    Math.min(Math.max(event.offsetX, 0), canvas.clientWidth - 1),
    Math.min(Math.max(event.offsetY, 0), canvas.clientHeight - 1),
  ];
  const draws = (event: PointerEvent): boolean =>
    drawing.isDrawing() && pointers.size < 2 && event.buttons < 2;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    travel = 0;
    if (!draws(event)) return drawing.isDrawing() ? drawing.abandon() : undefined;
    drawing.pointAt(placeOf(event));
    drawing.begin();
  };
  canvas.onpointermove = (event) => {
    const [before, now] = [pointers.get(event.pointerId), placeOf(event)];
    if (draws(event)) return drawing.pointAt(now);
    if (!before) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    travel += Math.hypot(now[0] - before[0], now[1] - before[1]);
    const reach = (from: Point, to: Point): number =>
      Math.max(Math.hypot(from[0] - to[0], from[1] - to[1]), 1);
    if (other)
      void engine.zoom(reach(now, other) / reach(before, other), [
        (now[0] + other[0]) / 2,
        (now[1] + other[1]) / 2,
      ]);
    void engine.pan((before[0] - now[0]) / pointers.size, (before[1] - now[1]) / pointers.size);
  };
  canvas.onpointerup = (event) => {
    pointers.delete(event.pointerId);
    if (drawing.isDrawing()) drawing.end();
    else if (travel < 5) void engine.pick(placeOf(event));
  };
  canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (drawing.isDrawing()) drawing.abandon();
  };
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      void engine.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), placeOf(event));
    },
    { passive: false },
  );
}

export function listenToPage(): void {
  addEventListener("keydown", (event) => {
    const command = commandFor(event);
    if (command) event.preventDefault();
    command?.();
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (isTyping(event) || !text) return;
    if (tab.value === "debug" && evidence.value === "solver") loadedDebugger.value?.pasteSolver(text);
    else addMap("Pasted map", text);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  // Before the editor, which would put the text of a file into the code.
  addEventListener(
    "drop",
    (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      dropped(event.dataTransfer).then(openFiles).catch(complain);
    },
    { capture: true },
  );
}
