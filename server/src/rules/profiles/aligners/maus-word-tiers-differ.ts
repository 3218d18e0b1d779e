import { formatMs } from '../../../base/units';
import { mention } from '../../../textgrid/spelling';
import { defineRule } from '../../rule';
import { looseEdges, nesting } from '../../tiers/nesting';
import { atLooseEdge } from '../../tiers/snap';

export const mausWordTiersDiffer = defineRule({
  id: 'maus-word-tiers-differ',
  severity: 'info',
  why: "WebMAUS writes each word on `ORT-MAU` and its canonical pronunciation on `KAN-MAU` with the same edges. Here one was moved without the other. Their labels, and `MAU`'s, may rightly differ and are never compared.",
  fix: "Snaps either tier's edge to the other's. Unsafe.",
  *check({ grid, layout }) {
    if (!layout.profiles.includes('maus')) return;
    const canonical = grid.tiers.find(({ name }) => /^KAN(?:-MAU)?$/.test(name));
    const spelt = grid.tiers.find(({ name }) => /^ORT(?:-MAU)?$/.test(name));
    const tiers = nesting(grid, canonical?.index, spelt?.index);
    if (!tiers) return;
    for (const loose of looseEdges(tiers, layout.isPause)) {
      const offset = formatMs(Math.abs(loose.time - loose.innerTime));
      const what = `${mention(tiers.outer.labels[loose.item])} ${loose.edge}s`;
      const message = `${what} ${offset} from its word's edge on ${mention(tiers.inner.name)}`;
      yield atLooseEdge(tiers, loose, message);
    }
  },
});
