import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { bestPath, START } from '../../server/src/models/aligner/viterbi';

test('with a wide beam, the search finds the best of all paths, or that there is none', () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 1, max: 7 }),
      (seed, nodeCount, frameCount) => {
        const random = new Random(seed);
        const arcsInto = (node: number) =>
          [node - 1, node - 2, node - 3]
            .filter((from, at) => from >= START && (at === 0 || random.pick([true, false])))
            .map((from) => ({ from, score: random.normal(0, 1) }));
        const nodes = Array.from({ length: nodeCount }, (_, node) => ({
          arcs: arcsInto(node),
          isFirst: true,
          from: random.pick([0, 0, 0, 2]),
          to: frameCount - random.pick([0, 0, 0, 2]),
        }));
        const exits = arcsInto(nodeCount);
        const emissions = nodes.map(() => Array.from({ length: frameCount }, () => random.normal(0, 1)));
        const scores = {
          emit: (node, frame) => emissions[node][frame],
          prolong: (node) => -0.1 * node,
          cross: (from, to, frame) => Math.sin(from + 2 * to + 3 * frame),
        };
        const arcScore = (arcs, from) => arcs.find((arc) => arc.from === from)?.score ?? -Infinity;
        const stepScore = (from, to, frame) =>
          frame < nodes[to].from || frame >= nodes[to].to
            ? -Infinity
            : scores.emit(to, frame) +
              (from === to
                ? scores.prolong(to)
                : arcScore(nodes[to].arcs, from) + scores.cross(from, to, frame));
        const bestFrom = (from, frame) =>
          frame === frameCount
            ? arcScore(exits, from)
            : Math.max(
                ...nodes.map((_node, to) =>
                  to < from ? -Infinity : stepScore(from, to, frame) + bestFrom(to, frame + 1),
                ),
              );

        const path = bestPath(nodes, exits, frameCount, scores, { score: 1e6, nodes: 100 });
        const found = path
          ? [...path].reduce(
              (total, to, frame) => total + stepScore(path[frame - 1] ?? START, to, frame),
              arcScore(exits, path.at(-1)),
            )
          : -Infinity;
        expect(found).toBeCloseTo(bestFrom(START, 0), 9);
      },
    ),
  );
});
