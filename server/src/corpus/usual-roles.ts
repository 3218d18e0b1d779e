import { groupBy, tally } from '../base/collections';
import { isCommonPause } from '../prosody/labels';
import type { TierReading } from '../prosody/speech';
import type { Role } from '../prosody/tier-names';

const LEAST_GRIDS = 5;
/** A short file often shows too little, so a role needs no majority. Between the two, each grid decides for itself. */
const SHARES = { usual: 0.4, stray: 0.15 };
/** A few ratings often look like breaks by chance, and breaks nearly always do. */
const USUAL_BREAKS_SHARE = 0.7;

/** So few labels, each used so often, are categories such as `rise` and `fall`, though one short file cannot show it. */
const CATEGORIES = { most: 8, leastUses: 5 };

export type SampledTier = TierReading & { readonly labels: readonly string[] };

/** By tier name: the role that the tiers of a sample of grids have, wherever their name alone does not settle it. */
export function usualRoles(tiers: readonly SampledTier[]): Record<string, Role | 'none'> {
  const usual: [string, Role | 'none'][] = [];
  const hasPhones = tiers.some(({ role }) => role === 'phones');
  for (const [name, own] of groupBy(tiers, (tier) => tier.name)) {
    if (
      !name ||
      own.length < LEAST_GRIDS ||
      own.every(({ ground }) => ground === 'name' || ground === 'stated')
    )
      continue;
    const counts = [...tally(own.flatMap(({ role }) => role ?? []))];
    const labelled = own.filter(({ labels }) => labels.length > 0);
    const common = counts.filter(
      ([role, count]) =>
        count >= (role === 'breaks' ? USUAL_BREAKS_SHARE * labelled.length : SHARES.stray * own.length),
    );
    if (common.length === 0 || (!hasPhones && holdsCategories(own))) usual.push([name, 'none']);
    else if (common.length === 1 && common[0][1] >= SHARES.usual * own.length)
      usual.push([name, common[0][0]]);
  }
  return Object.fromEntries(usual.sort());
}

function holdsCategories(tiers: readonly SampledTier[]): boolean {
  if (!tiers.some(({ role, ground }) => role === 'words' && ground === 'contents')) return false;
  const labels = tiers.flatMap((tier) => tier.labels.filter((label) => !isCommonPause(label)));
  const { size } = new Set(labels);
  return size <= CATEGORIES.most && labels.length >= CATEGORIES.leastUses * size;
}
