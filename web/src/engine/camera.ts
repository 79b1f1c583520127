// Which cell of the map is at which place on the canvas.

export type Point = [number, number];

// Each scale is in pixels to a cell.
const MOST_SCALE = 64;
const FITTED_SCALE = 40;
const LEAST_CLOSE_SCALE = 15;
const CLOSE_SCALE = 26;
/** The room round a map that is fitted, in pixels. */
export const MARGIN = 16;

export class Camera {
  /** The size of one pane, in CSS pixels. */
  size: Point = [1, 1];
  /** The point of the map in the middle of a pane, in cells. */
  centre: Point = [0, 0];
  /** Pixels to a cell. */
  scale = 1;
  /** While the user has not moved it, it keeps the whole map in view. */
  isFitted = true;
  margin = MARGIN;
  private extent: Point = [1, 1];

  fit(extent: Point): void {
    this.extent = extent;
    this.centre = [extent[0] / 2, extent[1] / 2];
    this.scale = this.fittedScale();
    this.isFitted = true;
  }

  pan(dx: number, dy: number): void {
    this.moveTo([this.centre[0] + dx / this.scale, this.centre[1] + dy / this.scale]);
  }

  moveTo([x, y]: Point): void {
    this.centre = [Math.min(Math.max(x, 0), this.extent[0]), Math.min(Math.max(y, 0), this.extent[1])];
    this.isFitted = false;
  }

  /** Moves as little as it can to show a cell, which may lie beyond the map. */
  bringIntoView(cell: Point): void {
    this.include([cell[0] + 1, cell[1] + 1]);
    if (this.sees(cell)) return;
    const along = (axis: number): number => {
      const reach = Math.max(this.size[axis] / this.scale / 2 - 1, 0);
      return Math.min(Math.max(this.centre[axis], cell[axis] + 0.5 - reach), cell[axis] + 0.5 + reach);
    };
    this.moveTo([along(0), along(1)]);
  }

  /** Lets the view be moved as far as this corner, for a map that has grown. */
  include([right, bottom]: Point): void {
    this.extent = [Math.max(this.extent[0], right), Math.max(this.extent[1], bottom)];
  }

  /** Centres on a cell, and comes close enough to tell one cart from another. */
  closeIn([x, y]: Point): void {
    if (this.scale >= LEAST_CLOSE_SCALE && this.isFitted) return;
    if (this.scale < LEAST_CLOSE_SCALE) this.scale = CLOSE_SCALE;
    this.moveTo([x + 0.5, y + 0.5]);
  }

  /** Keeps what is at `place` where it is. */
  zoom(factor: number, place: Point = [this.size[0] / 2, this.size[1] / 2]): void {
    const before = this.pointAt(place);
    this.scale = Math.min(Math.max(this.scale * factor, this.fittedScale() / 2), MOST_SCALE);
    const after = this.pointAt(place);
    this.moveTo([this.centre[0] + before[0] - after[0], this.centre[1] + before[1] - after[1]]);
  }

  /** A place in a second pane counts as the same place in the first. */
  pointAt([x, y]: Point): Point {
    const [width, height] = this.size;
    return [
      this.centre[0] + ((x % width) - width / 2) / this.scale,
      this.centre[1] + ((y % height) - height / 2) / this.scale,
    ];
  }

  /** The corners of what is in view, in cells. */
  bounds(): [Point, Point] {
    const [across, down] = [this.size[0] / this.scale / 2, this.size[1] / this.scale / 2];
    return [
      [this.centre[0] - across, this.centre[1] - down],
      [this.centre[0] + across, this.centre[1] + down],
    ];
  }

  sees([x, y]: Point): boolean {
    const [[left, top], [right, bottom]] = this.bounds();
    return x >= left && x + 1 <= right && y >= top && y + 1 <= bottom;
  }

  private fittedScale(): number {
    return Math.min(
      ...[0, 1].map((axis) => Math.max(this.size[axis] - 2 * this.margin, 1) / this.extent[axis]),
      FITTED_SCALE,
    );
  }
}
