// Draws the rails. They change only with the camera, so they are kept as a picture between frames.

import type { Camera, Point } from "./camera";

export type Pen = OffscreenCanvasRenderingContext2D;

/** The middle of each side of a cell, clockwise from north. */
export const SIDES: Point[] = [
  [0.5, 0],
  [1, 0.5],
  [0.5, 1],
  [0, 0.5],
];
/** With fewer pixels to a cell, lines would merge, and a pixel for each cell does as well. */
const LEAST_SCALE_FOR_LINES = 1.8;

/** Makes the pen draw in cells. */
export function aim(pen: Pen, camera: Camera): void {
  const [[left, top]] = camera.bounds();
  pen.scale(camera.scale, camera.scale);
  pen.translate(-left, -top);
  pen.lineCap = "round";
  pen.lineJoin = "round";
}

export class Rails {
  private readonly layer = new OffscreenCanvas(1, 1);
  private drawnFor = "";
  private dots?: OffscreenCanvas;
  private bits: Uint8Array = new Uint8Array();

  /** `readBits` gives a byte for each cell, as the bindings describe. It is called when first needed. */
  constructor(
    private readonly readBits: () => Uint8Array,
    private readonly width: number,
    private readonly colour: number[],
  ) {}

  picture(camera: Camera, pixelRatio: number): OffscreenCanvas {
    const view = [camera.size, camera.centre, camera.scale, pixelRatio].join();
    const pen = this.layer.getContext("2d");
    if (view === this.drawnFor || !pen) return this.layer;
    if (this.drawnFor === "") this.bits = this.readBits();
    this.drawnFor = view;
    [this.layer.width, this.layer.height] = camera.size.map((length) => Math.max(length * pixelRatio, 1));
    pen.scale(pixelRatio, pixelRatio);
    aim(pen, camera);
    if (camera.scale * pixelRatio < LEAST_SCALE_FOR_LINES) {
      this.dots ??= this.drawDots();
      pen.globalAlpha = 0.7;
      pen.drawImage(this.dots, 0, 0);
    } else {
      pen.strokeStyle = `rgb(${this.colour})`;
      pen.lineWidth = Math.max(1 / 7, Math.min(1 / camera.scale, 0.3));
      this.drawLines(pen, camera);
    }
    return this.layer;
  }

  private drawLines(pen: Pen, camera: Camera): void {
    const sizes = [this.width, this.bits.length / this.width];
    const [[left, top], [right, bottom]] = camera
      .bounds()
      .map((corner, isEnd) =>
        corner.map((at, axis) => Math.min(Math.max(Math.floor(at) + isEnd, 0), sizes[axis])),
      );
    const has = (x: number, y: number, bit: number): boolean => (this.bits[y * this.width + x] & bit) !== 0;
    for (let y = top; y < bottom; y++) {
      pen.beginPath();
      for (let x = left; x < right; x++) {
        if (has(x, y, 1) && (x === left || !has(x - 1, y, 1))) pen.moveTo(x, y + 0.5);
        if (has(x, y, 1) && (x + 1 === right || !has(x + 1, y, 1))) pen.lineTo(x + 1, y + 0.5);
      }
      for (let x = left; x < right; x++) {
        for (let side = 0; side < 4 && has(x, y, 60); side++) {
          if (!has(x, y, 4 << side)) continue;
          const [from, to] = [SIDES[side], SIDES[(side + 1) % 4]];
          pen.moveTo(x + from[0], y + from[1]);
          pen.quadraticCurveTo(x + 0.5, y + 0.5, x + to[0], y + to[1]);
        }
      }
      pen.stroke();
    }
    for (let x = left; x < right; x++) {
      pen.beginPath();
      for (let y = top; y < bottom; y++) {
        if (has(x, y, 2) && (y === top || !has(x, y - 1, 2))) pen.moveTo(x + 0.5, y);
        if (has(x, y, 2) && (y + 1 === bottom || !has(x, y + 1, 2))) pen.lineTo(x + 0.5, y + 1);
      }
      pen.stroke();
    }
  }

  private drawDots(): OffscreenCanvas {
    const image = new ImageData(this.width, this.bits.length / this.width);
    const solid = new Uint32Array(Uint8Array.of(...this.colour, 255).buffer)[0];
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = this.bits[cell] ? solid : 0;
    const dots = new OffscreenCanvas(image.width, image.height);
    dots.getContext("2d")?.putImageData(image, 0, 0);
    return dots;
  }
}
