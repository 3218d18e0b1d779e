import { firstWhere } from '../base/numbers';
import type { ItemRef } from '../prosody/speech';
import type { Place } from '../protocol/place';
import type { GridData } from '../textgrid/grid';

/** The item whose edges are nearest to a place's: on the place's tier, or else on the first tier that fits best. */
export function itemForPlace(grid: GridData, place: Omit<Place, 'uri'>): ItemRef | undefined {
  const hasTier = place.tier !== undefined && grid.tiers[place.tier]?.labels.length > 0;
  let best: (ItemRef & { distanceSec: number }) | undefined;
  grid.tiers.forEach(({ starts, ends, labels }, tier) => {
    if (hasTier && tier !== place.tier) return;
    const after = firstWhere(labels.length, (item) => starts[item] >= place.start);
    for (const item of [after, after - 1].filter((index) => index >= 0 && index < labels.length)) {
      // The start counts double, as a stretch of several items is shown at its first.
      const distanceSec = 2 * Math.abs(starts[item] - place.start) + Math.abs(ends[item] - place.end);
      if (!best || distanceSec < best.distanceSec) best = { tier, item, distanceSec };
    }
  });
  return best && { tier: best.tier, item: best.item };
}
