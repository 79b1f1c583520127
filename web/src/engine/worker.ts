// The engine's worker: what the page can ask of the library.

import { expose } from "comlink";
import type { Content } from "../maps/list";
import type { SceneInfo } from "../wasm/minecart_debugger";
import init, {
  edit,
  file_text,
  generate,
  type MapInfo,
  PictureJob,
  type PictureRequest,
  type Status,
  type Stroke,
  Viewer,
} from "../wasm/minecart_player";
import type { Point } from "./camera";
import { besideFor, debuggerCalls } from "./debugger";
import { cancel, finish } from "./jobs";
import { type Showing, Stage } from "./stage";

let stage: Stage;
/** The open map, which stays loaded while the scene of a finding is on show. */
let own: Showing;
/** The page's number for that map, by which it knows what a status is about. */
let ownNumber = 0;
let ownContent: Content;

function show(showing: Showing, keepsCamera = false): void {
  const before = stage.showing;
  stage.show(showing, keepsCamera);
  if (before !== own && before !== showing) {
    before?.viewer.free();
    before?.beside?.free();
  }
}

function lookAt([x, y]: Point): void {
  engine.act(JSON.stringify({ look_at: { x: Math.max(Math.floor(x), 0), y: Math.max(Math.floor(y), 0) } }));
}

const engine = {
  listen(onStatus: (status: Status, mapNumber: number) => void): void {
    stage.report = (status) => void onStatus(status, ownNumber);
  },

  load(content: Content, number: number, tick: string, keepsCamera: boolean): MapInfo {
    if (own && stage.showing !== own) show(own);
    [own, ownNumber, ownContent] = [
      stage.prepare(new Viewer(content.text, content.isExact)),
      number,
      content,
    ];
    own.viewer.act(`{"go_to_tick":${tick}}`);
    show(own, keepsCamera);
    return own.info;
  },

  /** Takes an action of the library's playback, as JSON, and says why if it did nothing. */
  act(action: string): string | undefined {
    const notice = stage.showing?.viewer.act(action);
    stage.closesIn = !notice && /_crash"/.test(action);
    stage.wake();
    return notice;
  },

  resize(size: Point, pixelRatio: number): void {
    stage.resize(size, pixelRatio, stage.camera.isFitted);
  },

  pan(dx: number, dy: number): void {
    stage.camera.pan(dx, dy);
    lookAt(stage.camera.centre);
  },

  /** Without a place, it keeps the crash that is on show in view, or else the middle. */
  zoom(factor: number, place?: Point): void {
    if (!place && stage.camera.isFitted) {
      const { crash_cell: cell }: Partial<Status> = JSON.parse(stage.showing?.viewer.status(true) ?? "{}");
      if (cell) stage.camera.moveTo([cell[0] + 0.5, cell[1] + 0.5]);
    }
    stage.camera.zoom(factor, place);
    stage.wake();
  },

  fit(): void {
    stage.refit();
  },

  pointAt(place: Point): Point {
    return stage.camera.pointAt(place);
  },

  bringIntoView(cell: Point): void {
    stage.camera.bringIntoView(cell);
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
    if (id < 0) return;
    lookAt(stage.camera.centre);
    engine.act(JSON.stringify({ follow: id }));
  },

  setDrawing(isDrawing: boolean): void {
    if (isDrawing === stage.isDrawing) return;
    [stage.isDrawing, stage.preview] = [isDrawing, undefined];
    stage.refit();
  },

  setCovered(isCovered: boolean): void {
    stage.isCovered = isCovered;
    stage.wake();
  },

  preview(stroke: Stroke | undefined): void {
    stage.preview = stage.isDrawing ? stroke : undefined;
    stage.wake();
  },

  edit,
  fileText: file_text,
  generate,
  cancel,

  picture(kind: string, request: PictureRequest): Promise<Uint8Array | undefined> {
    const [[left, top], [right, bottom]] = stage.camera.bounds();
    const edges = [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)];
    const inView = Uint32Array.from(edges, (edge) => Math.max(edge, 0));
    return finish(kind, new PictureJob(own.viewer, JSON.stringify(request), inView));
  },

  ...debuggerCalls,

  async openScene(scene: SceneInfo): Promise<void> {
    const { map, tick, cell } = scene;
    const content = map === null ? ownContent : { text: map, isExact: true };
    const viewer = new Viewer(content.text, content.isExact);
    show({ ...stage.prepare(viewer, await besideFor(scene, content, viewer)), isTestMap: map !== null });
    viewer.act(`{"go_to_tick":${tick}}`);
    lookAt(cell);
    stage.closesIn = true;
  },

  closeScene(): void {
    show(own);
  },
};

export type Engine = typeof engine;

async function start(surface: OffscreenCanvas, port: MessagePort): Promise<void> {
  await init();
  const pen = surface.getContext("2d", { alpha: false });
  if (!pen) throw new Error("this browser cannot draw in a worker");
  stage = new Stage(pen);
  expose(engine, port);
}

// The page hears of a reported error, but not of a rejected promise.
addEventListener("message", ({ data }) => start(data.surface, data.port).catch(reportError), { once: true });
