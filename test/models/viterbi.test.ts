import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { CUE_WIDTH, EDGE_AT, KIND_COUNT } from '../../server/src/kernels/assembly/shared/aligner-layout';
import { bestPath, START } from '../../server/src/models/aligner/viterbi';

const WIDE = { score: 1e6, nodes: 100 };
const PLAIN = { isFirst: true, tied: 0, usualFrames: 0, leastFrames: 0, written: -1 };

/** Cues from frame `first` on, in which only the change of the spectrum speaks for an edge. */
function cuesOf(first: number, count: number, valueAt: (frame: number, cue: number) => number) {
  const rows = new Float32Array(count * CUE_WIDTH).map((_value, at) => {
    const cue = at % CUE_WIDTH;
    return cue < EDGE_AT || cue === CUE_WIDTH - 1 ? valueAt(first + Math.floor(at / CUE_WIDTH), cue) : 0;
  });
  return {
    range: { from: first, to: first + count },
    rowsOf: ({ from, to }) => rows.subarray((from - first) * CUE_WIDTH, (to - first) * CUE_WIDTH),
  };
}

test('with a wide beam, the search finds the best of all paths, or that there is none', () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 1, max: 7 }),
      (seed, nodeCount, frameCount) => {
        const random = new Random(seed);
        const cues = cuesOf(5, frameCount, () => random.normal(0, 1));
        const { range } = cues;
        const arcsInto = (node: number) =>
          [node - 1, node - 2, node - 3]
            .filter((from, at) => from >= START && (at === 0 || random.pick([true, false])))
            .map((from) => ({ from, score: random.normal(0, 1) }));
        const nodes = Array.from({ length: nodeCount }, (_, at) => ({
          ...PLAIN,
          arcs: arcsInto(at + 1),
          sound: (5 * at) % KIND_COUNT,
          from: range.from + random.pick([0, 0, 0, 2]),
          to: range.to - random.pick([0, 0, 0, 2]),
        }));
        const exits = arcsInto(nodeCount + 1);
        const arcScore = (arcs, from) => arcs.find((arc) => arc.from === from)?.score ?? -Infinity;
        const stepScore = (from, to, frame) => {
          const [node, row] = [nodes[to - 1], cues.rowsOf({ from: frame, to: frame + 1 })];
          if (frame < node.from || frame >= node.to) return -Infinity;
          if (from === to) return row[node.sound];
          return row[node.sound] + arcScore(node.arcs, from) + (from === START ? 0 : row.at(-1));
        };
        const bestFrom = (from, frame) =>
          frame === range.to
            ? arcScore(exits, from)
            : Math.max(
                ...nodes.map((_node, at) =>
                  at + 1 < from ? -Infinity : stepScore(from, at + 1, frame) + bestFrom(at + 1, frame + 1),
                ),
              );

        const path = bestPath({ nodes, exits, cues, moveCosts: [0, 0] }, WIDE)?.flatMap(
          ({ node, from, to }) => new Array(to - from).fill(nodes.indexOf(node) + 1),
        );
        const found = path?.reduce(
          (total, to, at) => total + stepScore(path[at - 1] ?? START, to, range.from + at),
          arcScore(exits, path.at(-1)),
        );
        expect(found ?? -Infinity).toBeCloseTo(bestFrom(START, range.from), 4);
      },
    ),
  );
});

test('a path goes on through many stretches of frames, under a narrow beam', () => {
  const [count, length] = [700, 9];
  const soundAt = (phone: number) => phone % KIND_COUNT;
  const cues = cuesOf(0, count * length, (frame, cue) =>
    cue < KIND_COUNT && cue !== soundAt(Math.floor(frame / length)) ? -3 : 0,
  );
  const nodes = Array.from({ length: count }, (_, at) => ({
    ...PLAIN,
    ...cues.range,
    arcs: [{ from: at, score: 0 }],
    sound: soundAt(at),
  }));
  const path = bestPath(
    { nodes, exits: [{ from: count, score: 0 }], cues, moveCosts: [0, 0] },
    { score: 1e6, nodes: 3 },
  );
  expect(path.map(({ from }) => from)).toEqual(nodes.map((_node, at) => at * length));
});
