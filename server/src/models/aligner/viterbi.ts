// The best path through a left-to-right network of HMM states, by a beam search.

export interface Arc {
  /** An earlier node, or START. */
  readonly from: number;
  readonly score: number;
}

export const START = -1;

export interface Node {
  readonly arcs: readonly Arc[];
  /** Whether a phone starts here. */
  readonly isFirst: boolean;
  /** The frames that the node may occupy; `to` is exclusive. */
  readonly from: number;
  readonly to: number;
}

export interface Scores {
  /** How well a frame fits a node. */
  emit(node: number, frame: number): number;
  /** The score of one more frame of a phone that has lasted `age` frames. */
  prolong(node: number, age: number): number;
  /** The score of ending a phone of some age before a frame, and starting another there. */
  cross(from: number, to: number, frame: number, age: number): number;
}

export interface Beam {
  /** Paths that fall this far behind the best one are dropped. */
  readonly score: number;
  /** And so are those more than this many nodes from it, which bounds time and memory on a long recording. */
  readonly nodes: number;
}

/** The node of each frame, or undefined if no path within the beam reaches one of the `exits`. */
export function bestPath(
  nodes: readonly Node[],
  exits: readonly Arc[],
  frameCount: number,
  scores: Scores,
  beam: Beam,
): Int32Array | undefined {
  const furthest = furthestSuccessors(nodes);
  // Shifted by one, so that START has a place.
  const totals = new Float64Array(nodes.length + 1).fill(-Infinity);
  totals[0] = 0;
  /** The frame at which the best path into each node began its phone. */
  const onsets = new Int32Array(nodes.length + 1);
  /** For each frame and live node, 0 if the path stayed, or else the number of its arc. */
  let choices = new Uint8Array(16 * frameCount);
  const offsets = new Float64Array(frameCount);
  let [low, high, used] = [START, START, 0];

  for (let frame = 0; frame < frameCount; frame++) {
    const first = Math.max(0, low);
    high = furthest[high + 1];
    while (high > first && nodes[high].from > frame && totals[high + 1] === -Infinity) high--;
    offsets[frame] = used - first;
    used += high - first + 1;
    if (used > choices.length) {
      const larger = new Uint8Array(2 * used);
      larger.set(choices);
      choices = larger;
    }
    let best = -Infinity;
    let bestNode = first;
    // Backwards, so that each node still finds its predecessors' totals for the frame before.
    for (let at = high; at >= first; at--) {
      const { arcs, isFirst, from, to } = nodes[at];
      let total = -Infinity;
      if (frame >= from && frame < to) {
        total = totals[at + 1] + scores.prolong(at, frame - onsets[at + 1]);
        for (let arc = 0; arc < arcs.length; arc++) {
          const source = arcs[arc].from;
          if (totals[source + 1] === -Infinity) continue;
          const age = frame - onsets[source + 1];
          const entered =
            totals[source + 1] +
            arcs[arc].score +
            (isFirst ? scores.cross(source, at, frame, age) : scores.prolong(at, age));
          if (entered <= total) continue;
          total = entered;
          onsets[at + 1] = isFirst ? frame : onsets[source + 1];
          choices[offsets[frame] + at] = arc + 1;
        }
        if (total > -Infinity) total += scores.emit(at, frame);
      }
      totals[at + 1] = total;
      if (total <= best) continue;
      best = total;
      bestNode = at;
    }
    if (best === -Infinity) return undefined;
    totals[0] = -Infinity;
    const floor = best - beam.score;
    for (low = first; totals[low + 1] < floor || low < bestNode - beam.nodes; low++)
      totals[low + 1] = -Infinity;
    for (; totals[high + 1] < floor || high > bestNode + beam.nodes; high--) totals[high + 1] = -Infinity;
  }

  const totalOf = ({ from, score }: Arc): number => totals[from + 1] + score;
  const exit = exits.reduce((best, other) => (totalOf(other) > totalOf(best) ? other : best));
  if (frameCount === 0 || totalOf(exit) === -Infinity) return undefined;
  const path = new Int32Array(frameCount);
  for (let frame = frameCount - 1, at = exit.from; frame >= 0; frame--) {
    path[frame] = at;
    const choice = choices[offsets[frame] + at];
    if (choice > 0) at = nodes[at].arcs[choice - 1].from;
  }
  return path;
}

/** For START and each node, the last node that it or any node before it leads to. */
function furthestSuccessors(nodes: readonly Node[]): Int32Array {
  const furthest = new Int32Array(nodes.length + 1).map((_last, at) => at - 1);
  nodes.forEach(({ arcs }, at) => {
    for (const { from } of arcs) furthest[from + 1] = at;
  });
  for (let at = 1; at < furthest.length; at++) furthest[at] = Math.max(furthest[at], furthest[at - 1]);
  return furthest;
}
