// Plays a map on the canvas, in the worker, so that no map can freeze the page.

import {
  type MapInfo,
  type Palette,
  palette,
  type Status,
  type Stroke,
  type Viewer,
} from "../wasm/minecart_web";
import { Camera, type Point } from "./camera";
import { Marks } from "./marks";
import { aim, type Pen, Rails } from "./rails";

const WORK_MILLISECONDS = 8;
/** Room to draw in, however small the map is. */
const PAPER: Point = [24, 16];

export interface Showing {
  viewer: Viewer;
  info: MapInfo;
  rails: Rails;
  /** The name of the run beside the true one. */
  beside?: string;
}

export class Stage {
  readonly camera = new Camera();
  showing?: Showing;
  isDrawing = false;
  preview?: Stroke;
  private readonly palette: Palette = JSON.parse(palette());
  private size: Point = [1, 1];
  private pixelRatio = 1;
  private isAwake = false;
  private lastFrame = 0;
  private lastStatus = "";
  private lastCentre = "";

  constructor(
    private readonly pen: Pen,
    private readonly report: (status: Status) => void,
  ) {}

  prepare(viewer: Viewer, beside?: string): Showing {
    const info: MapInfo = JSON.parse(viewer.info());
    return { viewer, info, beside, rails: new Rails(viewer.rails(), info.width, this.palette.rail) };
  }

  show(showing: Showing, keepsCamera: boolean): void {
    this.showing = showing;
    this.lastStatus = "";
    this.resize(this.size, this.pixelRatio, !keepsCamera);
  }

  resize(size: Point, pixelRatio: number, refits = false): void {
    [this.size, this.pixelRatio] = [size, pixelRatio];
    const panes = this.showing?.beside ? 2 : 1;
    this.camera.resize(size[0] >= size[1] ? [size[0] / panes, size[1]] : [size[0], size[1] / panes]);
    const { width = 1, height = 1 } = this.showing?.info ?? {};
    if (refits)
      this.camera.fit(
        this.isDrawing ? [Math.max(width, PAPER[0]), Math.max(height, PAPER[1])] : [width, height],
      );
    this.wake();
  }

  refit(): void {
    this.resize(this.size, this.pixelRatio, true);
  }

  /** Draws frames for as long as anything changes. */
  wake(): void {
    if (this.isAwake) return;
    this.isAwake = true;
    this.lastFrame = performance.now();
    requestAnimationFrame(() => this.frame());
  }

  private frame(): void {
    const started = performance.now();
    this.isAwake = false;
    if (!this.showing) return;
    const { viewer } = this.showing;
    viewer.set_view(this.camera.size[0] / this.camera.scale, this.camera.size[1] / this.camera.scale);
    viewer.pass_time(Math.round(started - this.lastFrame));
    let hasWork = true;
    while (hasWork && performance.now() < started + WORK_MILLISECONDS) hasWork = viewer.work();

    const text = viewer.status();
    const status: Status = JSON.parse(text);
    this.keepUp(status);
    this.draw(this.showing, status);
    if (text !== this.lastStatus) this.report(status);
    this.lastStatus = text;
    if (hasWork || status.is_playing) this.wake();
    this.lastFrame = started;
  }

  /** With the whole map in view there is nothing to keep up with. */
  private keepUp({ centre, is_following }: Status): void {
    const hasMoved = String(centre) !== this.lastCentre;
    this.lastCentre = String(centre);
    if (!this.camera.isFitted && (is_following || (hasMoved && !this.camera.sees(centre)))) {
      this.camera.moveTo([centre[0] + 0.5, centre[1] + 0.5]);
    }
  }

  private draw({ viewer, info, rails, beside }: Showing, status: Status): void {
    const { pen, camera, pixelRatio } = this;
    const [width, height] = this.size.map((length) => Math.max(Math.round(length * pixelRatio), 1));
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.fillStyle = `rgb(${this.palette.ground})`;
    pen.fillRect(0, 0, width, height);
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
      marks.crashes(viewer.crashes());
      marks.carts(
        viewer.carts(),
        beside || this.isDrawing ? undefined : status.selected?.id,
        status.moves > 0 ? (status.next_cart ?? undefined) : undefined,
      );
      if (this.preview) marks.stroke(this.preview);
    });
    if (beside) {
      const carts = viewer.carts_beside();
      pane(1, carts ? beside : `${beside}: not known at this tick`, () => carts && marks.carts(carts));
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
