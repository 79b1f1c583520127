// Draws all that stands on the rails. The pen draws in cells.

import type { Palette, Stroke } from "../wasm/minecart_player";
import type { Camera } from "./camera";
import { type Pen, SIDES } from "./rails";

/** With more carts than this in view, each is a dot. */
const MOST_ARROWS = 1_000;
/** With more than this, their numbers would cover each other. */
const MOST_NUMBERED = 99;
/** Of two carts that are fewer pixels apart than this, nobody could tell which number is whose. */
const LEAST_GAP_FOR_NUMBERS = 14;
/** The heading that stands for a crash among the carts of a mistaken run. Its number is 0 if not known. */
const CRASHED = 4;
const AMBER = "#ffb020";
const ARROWHEAD = [
  [0.6, 0],
  [-0.45, 0.48],
  [-0.2, 0],
  [-0.45, -0.48],
];

export class Marks {
  constructor(
    private readonly pen: Pen,
    private readonly camera: Camera,
    private readonly palette: Palette,
  ) {}

  trails(flat: Uint32Array): void {
    const { pen } = this;
    pen.lineWidth = this.atLeast(13) / 4.2;
    for (let at = 0; at < flat.length; at += 2 + 2 * flat[at + 1]) {
      const length = flat[at + 1];
      const middle = (index: number, axis: number): number =>
        flat[at + 2 + 2 * Math.min(Math.max(index, 0), length - 1) + axis] + 0.5;
      const edge = (index: number, axis: number): number =>
        (middle(index - 1, axis) + middle(index, axis)) / 2;
      for (let first = Math.floor((length - 1) / 5) * 5; first >= 0; first -= 5) {
        const share = first / 30;
        const colour = this.colourOf(flat[at]).map(
          (level, channel) => level * (1 - share) + this.palette.rail[channel] * share,
        );
        pen.strokeStyle = `rgb(${colour})`;
        pen.beginPath();
        pen.moveTo(edge(first, 0), edge(first, 1));
        for (let index = first; index < Math.min(first + 5, length); index++) {
          pen.quadraticCurveTo(middle(index, 0), middle(index, 1), edge(index + 1, 0), edge(index + 1, 1));
        }
        pen.stroke();
      }
    }
  }

  /** X, Y, heading and number of each. */
  carts(flat: Uint32Array, selected?: number | null, next?: number | null): void {
    const shown = this.inView(flat);
    if (shown.length > MOST_ARROWS) this.dots(flat, shown);
    const size = this.atLeast(shown.length < 200 ? 15 : 2);
    for (const at of shown) {
      const [x, y, heading, id] = [flat[at] + 0.5, flat[at + 1] + 0.5, flat[at + 2], flat[at + 3]];
      if (heading === CRASHED) this.crash(x, y, id > 0 ? String(id) : "×", true);
      else if (shown.length <= MOST_ARROWS) this.arrow(x, y, heading, id, size);
      if (heading !== CRASHED && id === selected)
        this.ring(x, y, this.atLeast(15) * 0.75, `rgb(${this.palette.ink})`);
      if (heading !== CRASHED && id === next) this.ring(x, y, this.atLeast(15) * 0.95, AMBER);
    }
  }

  /** As for `carts`. They are drawn faint, as they are no longer there. */
  wrecks(flat: Uint32Array): void {
    this.pen.globalAlpha = 0.6;
    this.carts(flat);
    this.pen.globalAlpha = 1;
  }

  /** The numbers of carts, as given to `carts`. They are drawn last, so that nothing covers them. */
  numbers(flat: Uint32Array): void {
    const [{ pen, camera }, shown] = [this, this.inView(flat, MOST_NUMBERED + 1)];
    if (shown.length > MOST_NUMBERED || camera.scale < 1) return;
    const gap = this.atLeast(15) * camera.scale * 0.4;
    const isCrowded = (at: number): boolean =>
      shown.some(
        (other) =>
          other !== at &&
          Math.hypot(flat[at] - flat[other], flat[at + 1] - flat[other + 1]) * camera.scale <
            LEAST_GAP_FOR_NUMBERS,
      );
    for (const at of shown.filter((at) => flat[at + 2] !== CRASHED && !isCrowded(at))) {
      const label = String(flat[at + 3]);
      pen.save();
      pen.translate(flat[at] + 0.5, flat[at + 1] + 0.5);
      pen.scale(1 / camera.scale, 1 / camera.scale);
      Object.assign(pen, {
        font: "bold 13px sans-serif",
        fillStyle: `rgb(${this.colourOf(flat[at + 3])})`,
        strokeStyle: `rgb(${this.palette.ground})`,
        lineWidth: 4,
      });
      // In the corner of its cell, where no rail is.
      pen.strokeText(label, gap, -gap);
      pen.fillText(label, gap, -gap);
      pen.restore();
    }
  }

  /** X, Y, number, and whether it is new, of each. */
  crashes(flat: Uint32Array): void {
    for (let at = 0; at < flat.length && at < 4 * MOST_ARROWS; at += 4) {
      this.crash(
        flat[at] + 0.5,
        flat[at + 1] + 0.5,
        flat[at + 2] < 100 ? String(flat[at + 2]) : "",
        flat[at + 3] === 1,
      );
    }
  }

  looseEnds(ends: [number, number, number][]): void {
    for (const [x, y, side] of ends)
      this.ring(x + SIDES[side][0], y + SIDES[side][1], this.atLeast(14) / 4, AMBER);
  }

  /** The top and left edge of the sheet, and a dot in each cell to aim at. */
  paper(): void {
    const [[left, top], [right, bottom]] = this.camera.bounds();
    this.pen.fillStyle = `rgba(${this.palette.rail}, 0.35)`;
    this.pen.fillRect(left, top, right - left, Math.max(-top, 0));
    this.pen.fillRect(left, 0, Math.max(-left, 0), bottom);
    if (this.camera.scale < 8) return;
    const size = 1.5 / this.camera.scale;
    this.pen.fillStyle = `rgb(${this.palette.rail})`;
    for (let y = Math.max(Math.floor(top), 0); y < bottom; y++) {
      for (let x = Math.max(Math.floor(left), 0); x < right; x++)
        this.pen.fillRect(x + 0.5 - size / 2, y + 0.5 - size / 2, size, size);
    }
  }

  stroke({ path, tool }: Stroke): void {
    const [{ pen }, from, to] = [this, path[0], path[path.length - 1]];
    pen.strokeStyle = tool === "erase" ? `rgb(${this.palette.crash})` : AMBER;
    pen.lineWidth = 2 / this.camera.scale;
    for (const [x, y] of tool === "erase" ? path : [to]) pen.strokeRect(x, y, 1, 1);
    const line = {
      loop: [from, [to[0], from[1]], to, [from[0], to[1]], from],
      rail: path,
      cart: [],
      erase: [],
    };
    pen.beginPath();
    for (const [x, y] of line[tool]) pen.lineTo(x + 0.5, y + 0.5);
    pen.stroke();
  }

  /** Where in `flat` the carts begin that are in view, up to `most` of them. */
  private inView(flat: Uint32Array, most = Infinity): number[] {
    const [[left, top], [right, bottom]] = this.camera.bounds();
    const shown: number[] = [];
    for (let at = 0; at < flat.length && shown.length < most; at += 4) {
      if (flat[at] > left - 2 && flat[at] < right + 1 && flat[at + 1] > top - 2 && flat[at + 1] < bottom + 1)
        shown.push(at);
    }
    return shown;
  }

  /** The canvas takes too long over 100,000 shapes, so a crowd is written straight into pixels. */
  private dots(flat: Uint32Array, shown: number[]): void {
    const [[left, top], [right, bottom]] = this.camera.bounds();
    // One pixel for each cell, or for each pixel of the screen if those are fewer.
    const density = Math.min(this.camera.scale, 1);
    const [firstX, firstY] = [Math.floor(left) - 2, Math.floor(top) - 2];
    const image = new ImageData(
      Math.ceil((right + 2 - firstX) * density),
      Math.ceil((bottom + 2 - firstY) * density),
    );
    const pixels = new Uint32Array(image.data.buffer);
    const colours = new Uint32Array(
      Uint8Array.from(this.palette.carts.flatMap((colour) => [...colour, 255])).buffer,
    );
    for (const at of shown) {
      const row = Math.floor((flat[at + 1] - firstY) * density);
      pixels[row * image.width + Math.floor((flat[at] - firstX) * density)] =
        colours[flat[at + 3] % colours.length];
    }
    const layer = new OffscreenCanvas(image.width, image.height);
    layer.getContext("2d")?.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    this.pen.drawImage(layer, firstX, firstY, image.width / density, image.height / density);
  }

  private crash(x: number, y: number, label: string, isNew: boolean): void {
    const { pen } = this;
    const radius = this.atLeast(label ? 21 : 9) * 0.42;
    pen.fillStyle = `rgb(${this.palette.crash})`;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    if (isNew) this.ring(x, y, radius * 1.55, pen.fillStyle);
    pen.save();
    pen.translate(x, y);
    pen.scale(radius / 10, radius / 10);
    Object.assign(pen, {
      fillStyle: `rgb(${this.palette.ink})`,
      font: "bold 13px sans-serif",
      textAlign: "center",
    });
    pen.fillText(label, 0, 4.7);
    pen.restore();
  }

  private arrow(x: number, y: number, heading: number, id: number, size: number): void {
    const { pen } = this;
    pen.fillStyle = `rgb(${this.colourOf(id)})`;
    const [dx, dy] = SIDES[heading].map((at) => (2 * at - 1) * size);
    pen.beginPath();
    for (const [ahead, aside] of ARROWHEAD)
      pen.lineTo(x + ahead * dx - aside * dy, y + ahead * dy + aside * dx);
    pen.closePath();
    pen.strokeStyle = `rgb(${this.palette.ground})`;
    pen.lineWidth = size / 6;
    pen.stroke();
    pen.fill();
  }

  private ring(x: number, y: number, radius: number, colour: string): void {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = Math.max(1.5 / this.camera.scale, radius / 12);
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.stroke();
  }

  private colourOf(id: number): number[] {
    return this.palette.carts[id % this.palette.carts.length];
  }

  /** A cell, or more if that would be smaller than so many pixels. */
  private atLeast(pixels: number): number {
    return Math.max(1, pixels / this.camera.scale);
  }
}
