// Draws all that stands on the rails. The pen draws in cells.

import type { Palette, Stroke } from "../wasm/minecart_web";
import type { Camera } from "./camera";
import { type Pen, SIDES } from "./rails";

const MOST_ARROWS = 3_000;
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

  /** X, Y, heading and number of each. A heading of 4 is a crash. */
  carts(flat: Uint32Array, selected?: number, next?: number): void {
    const { pen } = this;
    const [[left, top], [right, bottom]] = this.camera.bounds();
    const shown: number[] = [];
    for (let at = 0; at < flat.length; at += 4) {
      if (flat[at] > left - 2 && flat[at] < right + 1 && flat[at + 1] > top - 2 && flat[at + 1] < bottom + 1)
        shown.push(at);
    }
    const size = this.atLeast(shown.length < 200 ? 15 : 2);
    const styles = this.palette.carts.map((colour) => `rgb(${colour})`);
    for (const at of shown) {
      const [x, y, heading, id] = [flat[at] + 0.5, flat[at + 1] + 0.5, flat[at + 2], flat[at + 3]];
      pen.fillStyle = styles[id % styles.length];
      if (heading === 4) this.crash(x, y, "×", true);
      else if (shown.length > MOST_ARROWS) pen.fillRect(x - size / 4, y - size / 4, size / 2, size / 2);
      else this.arrow(x, y, heading, size);
      if (heading !== 4 && id === selected)
        this.ring(x, y, this.atLeast(15) * 0.85, `rgb(${this.palette.ink})`);
      if (heading !== 4 && id === next) this.ring(x, y, this.atLeast(15) * 1.1, AMBER);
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

  /** A dot in each cell, to aim at. */
  paper(): void {
    const [[left, top], [right, bottom]] = this.camera.bounds();
    if (this.camera.scale < 8) return;
    const size = 1.5 / this.camera.scale;
    this.pen.fillStyle = `rgb(${this.palette.rail})`;
    for (let y = Math.max(Math.floor(top), 0); y < bottom; y++) {
      for (let x = Math.max(Math.floor(left), 0); x < right; x++)
        this.pen.fillRect(x + 0.5 - size / 2, y + 0.5 - size / 2, size, size);
    }
  }

  stroke({ from, to, tool }: Stroke): void {
    const { pen } = this;
    pen.strokeStyle = tool === "erase" ? `rgb(${this.palette.crash})` : AMBER;
    pen.lineWidth = 2 / this.camera.scale;
    pen.strokeRect(to[0], to[1], 1, 1);
    pen.beginPath();
    const corners = [from, [to[0], from[1]], to, ...(tool === "rail" ? [] : [[from[0], to[1]], from])];
    for (const [x, y] of tool === "cart" ? [] : corners) pen.lineTo(x + 0.5, y + 0.5);
    pen.stroke();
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

  private arrow(x: number, y: number, heading: number, size: number): void {
    const { pen } = this;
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
