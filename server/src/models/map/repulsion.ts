/** A cell acts as one body when its diagonal is under this share of its distance. */
const OPENING_ANGLE = 0.8;

/** Fields of a cell. Cells lie in depth-first order, so that a walk needs no stack. */
const [CENTRE_X, CENTRE_Y, MASS, OPENS_WITHIN, AFTER_SUBTREE, CELL_FIELDS] = [0, 1, 2, 3, 4, 5];

/** t-SNE's repulsive forces in n log n time, by the Barnes-Hut method on a tree of bounding boxes. */
export class Repulsion {
  private readonly cells: Float64Array;
  private readonly order: Int32Array;
  private filled = 0;

  /** `positions` holds x and y of each point, and is read anew by each `compute`. */
  constructor(private readonly positions: Float64Array) {
    const count = positions.length / 2;
    this.cells = new Float64Array(2 * count * CELL_FIELDS);
    this.order = Int32Array.from({ length: count }, (_, point) => point);
  }

  /** Writes each point's force, before normalising, and gives the normaliser: the sum of all pairs' kernels. */
  compute(forces: Float64Array): number {
    const { cells, positions } = this;
    this.filled = 0;
    this.addCell(0, this.order.length);
    // Each point meets itself once, at a kernel of 1.
    let normaliser = -this.order.length;
    for (const point of this.order) {
      const x = positions[2 * point];
      const y = positions[2 * point + 1];
      let forceX = 0;
      let forceY = 0;
      for (let cell = 0; cell < this.filled;) {
        const dx = x - cells[cell + CENTRE_X];
        const dy = y - cells[cell + CENTRE_Y];
        const squared = dx * dx + dy * dy;
        if (squared < cells[cell + OPENS_WITHIN]) {
          cell += CELL_FIELDS;
          continue;
        }
        const kernel = 1 / (1 + squared);
        const weight = cells[cell + MASS] * kernel;
        normaliser += weight;
        forceX += weight * kernel * dx;
        forceY += weight * kernel * dy;
        cell = cells[cell + AFTER_SUBTREE] | 0;
      }
      forces[2 * point] = forceX;
      forces[2 * point + 1] = forceY;
    }
    return normaliser;
  }

  /** Adds the cell of the points `order[from...to]`, and below it the two halves of its longer side. */
  private addCell(from: number, to: number): void {
    const { cells, order, positions } = this;
    const cell = this.filled;
    this.filled += CELL_FIELDS;
    let left = Infinity;
    let right = -Infinity;
    let bottom = Infinity;
    let top = -Infinity;
    let sumX = 0;
    let sumY = 0;
    for (let i = from; i < to; i++) {
      const x = positions[2 * order[i]];
      const y = positions[2 * order[i] + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
      sumX += x;
      sumY += y;
    }
    const isWide = right - left > top - bottom;
    const middle = this.partition(from, to, isWide ? 0 : 1, (isWide ? left + right : bottom + top) / 2);
    const isLeaf = middle === from || middle === to;
    if (!isLeaf) {
      this.addCell(from, middle);
      this.addCell(middle, to);
    }
    cells[cell + CENTRE_X] = sumX / (to - from);
    cells[cell + CENTRE_Y] = sumY / (to - from);
    cells[cell + MASS] = to - from;
    cells[cell + OPENS_WITHIN] = isLeaf
      ? 0
      : ((right - left) ** 2 + (top - bottom) ** 2) / OPENING_ANGLE ** 2;
    cells[cell + AFTER_SUBTREE] = this.filled;
  }

  /** Puts the points below `limit` on an axis first, and gives the index of the first other one. */
  private partition(from: number, to: number, axis: number, limit: number): number {
    const { order, positions } = this;
    let middle = from;
    for (let i = from; i < to; i++) {
      const point = order[i];
      if (positions[2 * point + axis] >= limit) continue;
      order[i] = order[middle];
      order[middle++] = point;
    }
    return middle;
  }
}
