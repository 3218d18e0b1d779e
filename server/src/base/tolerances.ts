// How close two times must be to count as one, for each purpose.

/** The rules report edges on different tiers from this far apart: half the millisecond that aligners round to. */
export const SAME_EDGE_SEC = 0.0005;
/** Two tiers' edges this close are one boundary, written with different rounding. */
export const ROUNDING_SEC = 0.001;
/** A point or an edge this close to a boundary lies on it: half a frame of F0. */
export const ON_EDGE_SEC = 0.005;
/** Edges up to this far apart were meant to coincide; no phone is much shorter. */
export const NEAR_EDGE_SEC = 0.02;
