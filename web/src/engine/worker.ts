// The engine's worker: what the page can ask of the library.

import { expose } from "comlink";
import init, {
  CompareJob,
  DiagnoseJob,
  generate,
  JudgeJob,
  type MapInfo,
  type Order,
  type Refusal,
  type Report,
  type RunResult,
  type SceneInfo,
  type Status,
  type Stroke,
  type Summary,
  Viewer,
} from "../wasm/minecart_web";
import type { Point } from "./camera";
import { type Showing, Stage } from "./stage";

const SLICE_MILLISECONDS = 12;
const SCALE_AT_A_SCENE = 30;

interface Job<T> {
  step(): T | undefined;
  free(): void;
}

let stage: Stage;
/** The person's map, which stays loaded while the scene of a finding is on show. */
let own: Showing;
let report: Report | undefined;
/** Changing this cancels the job that is running. */
let currentJob = 0;

function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  });
}

/** The job's result, or nothing if it was cancelled. `between` may say that it has waited already. */
async function finish<T>(job: Job<T>, between?: () => Promise<void> | undefined): Promise<T | undefined> {
  const ticket = ++currentJob;
  try {
    for (let started = performance.now(); ticket === currentJob; ) {
      const result = job.step();
      if (result !== undefined) return result;
      const waiting = between?.() ?? (performance.now() > started + SLICE_MILLISECONDS ? pause() : undefined);
      if (waiting) {
        await waiting;
        started = performance.now();
      }
    }
  } finally {
    job.free();
  }
}

function keep(found: Report | undefined): Summary | undefined {
  if (!found) return;
  report?.free();
  report = found;
  return JSON.parse(found.summary());
}

function show(showing: Showing, keepsCamera = false): void {
  const before = stage.showing;
  stage.show(showing, keepsCamera);
  if (before !== own && before !== showing) before?.viewer.free();
}

const engine = {
  async start(canvas: OffscreenCanvas, onStatus: (status: Status) => void): Promise<void> {
    await init();
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser cannot draw in a worker");
    stage = new Stage(pen, (status) => void onStatus(status));
  },

  load(text: string, isDrawn: boolean, keepsCamera: boolean): { refused: Refusal } | { info: MapInfo } {
    try {
      own = stage.prepare(new Viewer(text, isDrawn));
    } catch (thrown) {
      if (typeof thrown !== "string") throw thrown;
      return { refused: JSON.parse(thrown) };
    }
    own.viewer.act(JSON.stringify({ go_to_tick: 0 }));
    show(own, keepsCamera);
    // Until a cart is chosen, zooming must stay where it is aimed.
    engine.act(JSON.stringify({ look_at: cellOf(stage.camera.centre) }));
    return { info: own.info };
  },

  /** Takes an action of the library's playback, as JSON, and says why if it did nothing. */
  act(action: string): string | undefined {
    stage.wake();
    return stage.showing?.viewer.act(action);
  },

  resize(size: Point, pixelRatio: number): void {
    stage.resize(size, pixelRatio);
  },

  pan(dx: number, dy: number): void {
    stage.camera.pan(dx, dy);
    engine.act(JSON.stringify({ look_at: cellOf(stage.camera.centre) }));
  },

  zoom(factor: number, place?: Point): void {
    const { is_following }: Status = JSON.parse(stage.showing?.viewer.status() ?? "{}");
    stage.camera.zoom(factor, place);
    if (!is_following) engine.pan(0, 0);
    stage.wake();
  },

  fit(): void {
    stage.refit();
  },

  cellAt(place: Point): Point {
    const { x, y } = cellOf(stage.camera.pointAt(place));
    return [x, y];
  },

  /** Follows the cart nearest to a place, if one is near. */
  pick(place: Point): void {
    const [x, y] = stage.camera.pointAt(place);
    const carts = stage.showing?.viewer.carts() ?? [];
    let [nearest, id] = [Math.max(1, 20 / stage.camera.scale), -1];
    for (let at = 0; at < carts.length; at += 4) {
      const distance = Math.hypot(carts[at] + 0.5 - x, carts[at + 1] + 0.5 - y);
      if (distance < nearest) [nearest, id] = [distance, carts[at + 3]];
    }
    if (id >= 0) engine.act(JSON.stringify({ follow: id }));
  },

  setDrawing(isDrawing: boolean): void {
    [stage.isDrawing, stage.preview] = [isDrawing, undefined];
    if (stage.camera.isFitted) stage.refit();
    stage.wake();
  },

  preview(stroke: Stroke | undefined): void {
    stage.preview = stroke;
    if (stroke && !stage.camera.isFitted && !stage.camera.sees(stroke.to)) stage.camera.moveTo(stroke.to);
    stage.wake();
  },

  edited(stroke: Stroke): string {
    return own.viewer.edited(JSON.stringify(stroke));
  },

  generate,

  cancel(): void {
    currentJob++;
  },

  picture(extension: string): Promise<Uint8Array | undefined> {
    return finish((stage.showing ?? own).viewer.picture(extension));
  },

  async diagnose(answer: string, part: number): Promise<Summary | undefined> {
    return keep(await finish(new DiagnoseJob(own.viewer, answer, part)));
  },

  async compare(log: string): Promise<Summary | undefined> {
    return keep(await finish(new CompareJob(own.viewer, log)));
  },

  async judge(source: string, run: (order: Order) => Promise<RunResult>): Promise<Summary | undefined> {
    const job = new JudgeJob(own.viewer, source);
    const serve = (): Promise<void> | undefined => {
      const order = job.order();
      return order ? run(JSON.parse(order)).then((result) => job.answer(JSON.stringify(result))) : undefined;
    };
    return keep(await finish(job, serve));
  },

  openScene({ index, tick, cell, beside }: SceneInfo): void {
    const viewer = report?.open(index);
    if (!viewer) return;
    show(stage.prepare(viewer, beside ?? undefined));
    viewer.act(`{"go_to_tick":${tick}}`);
    viewer.act(JSON.stringify({ look_at: { x: cell[0], y: cell[1] } }));
    if (stage.camera.scale < SCALE_AT_A_SCENE / 2) {
      stage.camera.zoom(SCALE_AT_A_SCENE / stage.camera.scale);
      stage.camera.moveTo([cell[0] + 0.5, cell[1] + 0.5]);
    }
  },

  closeScene(): void {
    show(own);
  },
};

function cellOf([x, y]: Point): { x: number; y: number } {
  return { x: Math.max(Math.floor(x), 0), y: Math.max(Math.floor(y), 0) };
}

export type Engine = typeof engine;
expose(engine);
