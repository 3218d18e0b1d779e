import type { Profile } from '../../../base/config';
import { formatMs } from '../../../base/units';
import { mention } from '../../../textgrid/spelling';
import { looseEdges, wordRule } from '../../tiers/nesting';
import { atLooseEdge } from '../../tiers/snap';
import { NEAR_EDGE_SEC } from '../../../base/tolerances';

const ALIGNERS: readonly Profile[] = ['mfa', 'fave', 'maus'];

export const wordEdgeInsidePhone = wordRule({
  id: 'word-edge-inside-phone',
  severity: 'warning',
  why: "In the output of MFA, FAVE and WebMAUS, every word edge is a phone edge of the same speaker. This one cuts a phone, more than 20 ms from the phone's nearer edge. WebMAUS may give one phone to two words, which is reported for information only.",
  fix: "Snaps either tier's edge to the other's. Unsafe.",
  *check(tiers, context) {
    const { profiles, isPause } = context.layout;
    if (!profiles.some((profile) => ALIGNERS.includes(profile))) return;
    for (const loose of looseEdges(tiers, isPause)) {
      const offsetSec = Math.abs(loose.time - loose.innerTime);
      const { starts, ends, labels } = tiers.inner;
      const isInside = starts[loose.innerItem] < loose.time && loose.time < ends[loose.innerItem];
      if (offsetSec <= NEAR_EDGE_SEC || !isInside || isPause(labels[loose.innerItem])) continue;
      const what = `${mention(tiers.outer.labels[loose.item])} ${loose.edge}s`;
      const message = `${what} inside the phone ${mention(labels[loose.innerItem])}, ${formatMs(offsetSec)} from its edge`;
      yield {
        ...atLooseEdge(tiers, loose, message),
        severity: profiles.includes('maus') ? 'info' : undefined,
      };
    }
  },
});
