// Plays a map on the canvas, in the worker, so that no map can freeze the page.

import {
  type MapInfo,
  type Palette,
  palette,
  type Status,
  type Stroke,
  type Viewer,
} from "../wasm/minecart_player";
import { Camera, MARGIN, type Point } from "./camera";
import { pause } from "./jobs";
import { Marks } from "./marks";
import { aim, type Pen, Rails } from "./rails";

const WORK_MILLISECONDS = 8;
/** Drawing a huge map would delay its answers. So the first picture waits for them, for up to this long. */
const HEAD_START_MILLISECONDS = 400;
/** On a sheet for drawing, a cell has this many pixels if the map leaves room: enough for a finger. */
const DRAWING_SCALE = 30;

export interface Showing {
  viewer: Viewer;
  info: MapInfo;
  rails: Rails;
  beside?: Beside;
  /** A map that the judge has made has no answers to cover. */
  isTestMap?: boolean;
}

/** A run that is shown beside the true one. */
export interface Beside {
  title: string;
  /** Its carts at the end of a tick, if they are known. */
  cartsAt(tick: bigint): Uint32Array | undefined;
  free(): void;
}

export class Stage {
  readonly camera = new Camera();
  showing?: Showing;
  isDrawing = false;
  /** Whether the status must give no answer away. */
  isCovered = true;
  /** Whether the camera goes to the cell that the playback turns to, as soon as it is there. */
  closesIn = false;
  preview?: Stroke;
  report?: (status: Status) => void;
  private readonly palette: Palette = JSON.parse(palette());
  private size: Point = [1, 1];
  private pixelRatio = 1;
  private isAwake = false;
  private isWorking = false;
  private lastFrame = 0;
  private firstPictureDue = 0;
  private lastStatus = "";
  /** What the canvas shows. Drawing a crowd is slow, so it is not drawn again until this changes. */
  private drawn = "";

  constructor(private readonly pen: Pen) {}

  prepare(viewer: Viewer, beside?: Beside): Showing {
    const info: MapInfo = JSON.parse(viewer.info());
    return { viewer, info, beside, rails: new Rails(() => viewer.rails(), info.width, this.palette.rail) };
  }

  show(showing: Showing, keepsCamera: boolean): void {
    this.showing = showing;
    [this.lastStatus, this.drawn, this.closesIn] = ["", "", false];
    this.firstPictureDue = keepsCamera ? 0 : performance.now() + HEAD_START_MILLISECONDS;
    if (!keepsCamera) this.clear();
    this.resize(this.size, this.pixelRatio, !keepsCamera);
  }

  resize(size: Point, pixelRatio: number, refits = false): void {
    [this.size, this.pixelRatio] = [size, pixelRatio];
    const panes = this.showing?.beside ? 2 : 1;
    // Half a pixel would blur the rails.
    const share = (length: number): number => Math.ceil(length / panes);
    // Two panes each have a title, which must not cover the map.
    this.camera.margin = panes * MARGIN;
    this.camera.size = size[0] >= size[1] ? [share(size[0]), size[1]] : [size[0], share(size[1])];
    const { width = 1, height = 1 } = this.showing?.info ?? {};
    const sheet = (length: number, axis: number): number =>
      this.isDrawing ? Math.max(length + 1, (size[axis] - 2 * MARGIN) / DRAWING_SCALE) : length;
    const extent: Point = [sheet(width, 0), sheet(height, 1)];
    if (refits) this.camera.fit(extent);
    else this.camera.include(extent);
    this.wake();
  }

  refit(): void {
    this.resize(this.size, this.pixelRatio, true);
  }

  /** Works and draws frames for as long as anything changes. */
  wake(): void {
    if (!this.isWorking) void this.workBetweenFrames();
    if (this.isAwake) return;
    this.isAwake = true;
    this.lastFrame = performance.now();
    requestAnimationFrame(() => this.frame());
  }

  /** One slice of the playback's work. Says whether there is more. */
  private work(): boolean {
    const end = performance.now() + WORK_MILLISECONDS;
    while (this.showing?.viewer.work()) if (performance.now() > end) return true;
    return false;
  }

  private async workBetweenFrames(): Promise<void> {
    this.isWorking = true;
    do await pause();
    while (this.work());
    this.isWorking = false;
  }

  private frame(): void {
    const started = performance.now();
    this.isAwake = false;
    if (!this.showing) return;
    const { camera, showing } = this;
    showing.viewer.set_view(camera.size[0] / camera.scale, camera.size[1] / camera.scale);
    showing.viewer.pass_time(Math.round(started - this.lastFrame));
    const hasWork = this.work();
    const isHeldBack = hasWork && started < this.firstPictureDue;
    const isPlaying = !isHeldBack && this.update(showing).is_playing;
    if (hasWork || isPlaying) this.wake();
    this.lastFrame = started;
  }

  /** Reports the status and draws the picture, each if it has changed. */
  private update(showing: Showing): Status {
    const text = showing.viewer.status(this.isCovered && !showing.isTestMap);
    const status: Status = JSON.parse(text);
    if (text !== this.lastStatus) this.report?.(status);
    this.lastStatus = text;
    this.moveCamera(status);

    const [{ camera }, { tick, moves, story, selected_cart, is_playing }] = [this, status];
    // Crashes are marked once the search has found them.
    const knowsCrashes = tick === "0" || status.answers !== null;
    const view = [camera.size, camera.centre, camera.scale, this.pixelRatio, this.isDrawing, this.preview];
    const picture = JSON.stringify([tick, moves, story, selected_cart, is_playing, knowsCrashes, view]);
    if (picture !== this.drawn) this.draw(showing, status);
    this.drawn = picture;
    return status;
  }

  private moveCamera({ centre, is_following, is_seeking }: Status): void {
    if (this.closesIn && !is_seeking) {
      this.camera.closeIn(centre);
      this.closesIn = false;
    }
    // With the whole map in view there is nothing to keep up with.
    if (is_following && !this.camera.isFitted) this.camera.moveTo([centre[0] + 0.5, centre[1] + 0.5]);
  }

  private clear(): void {
    const { pen, pixelRatio } = this;
    const [width, height] = this.size.map((length) => Math.max(Math.round(length * pixelRatio), 1));
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.fillStyle = `rgb(${this.palette.ground})`;
    pen.fillRect(0, 0, width, height);
  }

  private draw({ viewer, info, rails, beside }: Showing, status: Status): void {
    const { pen, camera, pixelRatio } = this;
    this.clear();
    const marks = new Marks(pen, camera, this.palette);
    const pane = (index: number, title: string | undefined, drawMarks: () => void): void => {
      pen.save();
      pen.scale(pixelRatio, pixelRatio);
      pen.translate(index * (this.size[0] - camera.size[0]), index * (this.size[1] - camera.size[1]));
      pen.beginPath();
      pen.rect(0, 0, ...camera.size);
      pen.clip();
      pen.drawImage(rails.picture(camera, pixelRatio), 0, 0, ...camera.size);
      pen.save();
      aim(pen, camera);
      drawMarks();
      pen.restore();
      if (title) this.entitle(title);
      pen.restore();
    };
    pane(0, beside && "By the rules", () => {
      if (this.isDrawing) marks.paper();
      marks.looseEnds(info.loose_ends);
      if (!beside) marks.trails(viewer.trails());
      const [carts, wrecks] = [viewer.carts(), viewer.wrecks()];
      marks.wrecks(wrecks);
      marks.crashes(viewer.crashes());
      if (this.isDrawing) marks.carts(carts);
      else
        marks.carts(
          carts,
          beside ? null : status.selected_cart,
          status.is_playing || status.carts < 2 ? null : status.next_cart,
        );
      marks.numbers(carts);
      marks.numbers(wrecks);
      if (this.preview) marks.stroke(this.preview);
    });
    if (beside) {
      const carts = beside.cartsAt(BigInt(status.tick) - (status.moves > 0 ? 1n : 0n));
      pane(1, carts ? beside.title : `${beside.title}: not known`, () => {
        if (!carts) return;
        marks.carts(carts);
        marks.numbers(carts);
      });
    }
  }

  private entitle(title: string): void {
    const { pen } = this;
    pen.font = "600 14px system-ui, sans-serif";
    pen.fillStyle = `rgb(${this.palette.ground})`;
    pen.fillRect(0, 0, pen.measureText(title).width + 24, 32);
    pen.fillStyle = `rgb(${this.palette.ink})`;
    pen.fillText(title, 12, 21);
    pen.strokeStyle = `rgb(${this.palette.ink} / 35%)`.replaceAll(",", " ");
    pen.lineWidth = 2;
    pen.strokeRect(0, 0, ...this.camera.size);
  }
}
