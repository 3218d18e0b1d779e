import { formatMs } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import { defineRule } from '../rule';
import { looseEdges, nesting } from './nesting';
import { atLooseEdge } from './snap';
import { NEAR_EDGE_SEC, ON_EDGE_SEC } from '../../base/tolerances';

export const edgeMisaligned = defineRule({
  id: 'edge-misaligned',
  severity: 'warning',
  why: 'A word or syllable edge that misses a phone edge by 0.5 to 20 ms was meant to be the same edge. Tools that nest the tiers then put a phone in the wrong word, or fail. Without a phone tier, words are compared with syllables, and a miss of under 5 ms is only a hint, since no phone can go astray.',
  fix: "Snaps either tier's edge to the other's. Unsafe.",
  *check({ grid, layout }) {
    for (const { words, syllables, phones } of layout.roles) {
      const finest = phones ?? syllables;
      for (const coarser of new Set([words, syllables])) {
        const tiers = nesting(grid, coarser, finest);
        if (!tiers) continue;
        for (const loose of looseEdges(tiers, layout.isPause)) {
          const offsetSec = loose.time - loose.innerTime;
          if (Math.abs(offsetSec) > NEAR_EDGE_SEC) continue;
          const what = `${mention(tiers.outer.labels[loose.item])} ${loose.edge}s`;
          const where = `${formatMs(Math.abs(offsetSec))} ${offsetSec < 0 ? 'before' : 'after'}`;
          const isHarmless = phones === undefined && Math.abs(offsetSec) < ON_EDGE_SEC;
          yield {
            ...atLooseEdge(tiers, loose, `${what} ${where} the edge on ${mention(tiers.inner.name)}`),
            severity: isHarmless ? 'hint' : undefined,
          };
        }
      }
    }
  },
});
