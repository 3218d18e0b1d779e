import { attempt } from '../../base/errors';
import { firstWhere } from '../../base/numbers';
import { shorten } from '../../base/text';
import type { TimeRange } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { kindOf } from '../../corpus/file-kinds';
import type { TierData } from '../../textgrid/grid';
import type { Contour } from './contours';
import { ON_EDGE_SEC } from '../../base/tolerances';

const LONGEST_LABELS = 30;

/** How a contour is labelled on its grid's other tiers, phones aside: "breaks: 2". */
export function otherLabels(corpus: Corpus, contour: Contour): string[] {
  if (kindOf(contour.path) !== 'grid') return [];
  // The grid may have gone or broken since it was indexed, and then has a finding of its own.
  const { grid, layout } = attempt(() => corpus.annotation(contour.path)) ?? {};
  if (!grid || !layout) return [];
  const skipped = [contour.tier, ...layout.roles.flatMap(({ phones, melody }) => [phones, melody])];
  return grid.tiers.flatMap((tier) => {
    const labels = skipped.includes(tier.index) ? [] : labelsIn(tier, contour);
    const text = labels.filter((label) => label.trim() !== '' && !layout.isPause(label)).join(' ');
    return text ? [`${tier.name}: ${shorten(text, LONGEST_LABELS)}`] : [];
  });
}

/** A point on the first edge belongs to the stretch before, as a break does. */
function labelsIn({ kind, starts, ends, labels }: TierData, { start, end }: TimeRange): readonly string[] {
  const last = kind === 'interval' ? end - ON_EDGE_SEC : end + ON_EDGE_SEC;
  return labels.slice(
    firstWhere(labels.length, (item) => ends[item] > start + ON_EDGE_SEC),
    firstWhere(labels.length, (item) => starts[item] > last),
  );
}
