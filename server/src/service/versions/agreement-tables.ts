import type { Table } from '../../base/table';
import { countOf, formatMs } from '../../base/units';
import type { TierAgreement } from '../../protocol/agreement';
import { mention } from '../../textgrid/spelling';
import type { Agreement } from './agree';

/** A tier of words has thousands of labels. */
const MOST_LABELS = 30;

/** The figures, for people to read. */
export function agreementTables({ files, tolerance, tiers }: Agreement): Table[] {
  const labels: Table = {
    title: `Labels, in ${countOf(files, 'pair')} of files`,
    columns: ['tier', 'items', 'agreement', 'kappa'],
    rows: tiers.map((tier) => [nameOf(tier), tier.items, tier.agreement, tier.kappa]),
    note: tiers.some(({ kappa }) => kappa === null)
      ? 'A tier has no kappa where both sides use one and the same label throughout, or none: chance alone explains that.'
      : undefined,
  };
  const boundaries: Table = {
    title: `Boundaries and points, within ${formatMs(tolerance)}`,
    columns: ['tier', 'A', 'B', 'both', 'agreement', 'mean offset (ms)'],
    rows: tiers.map((tier) => {
      const { a, b, both, agreement, meanOffset } = tier.boundaries;
      return [nameOf(tier), a, b, both, agreement, meanOffset === null ? null : 1000 * meanOffset];
    }),
  };
  const disputed = tiers.filter(({ agreement }) => agreement !== null && agreement < 1);
  return [labels, boundaries, ...disputed.map(labelTable)];
}

function labelTable(tier: TierAgreement): Table {
  const missed = ({ a, b, both }: TierAgreement['labels'][number]): number => a + b - 2 * both;
  const isCut = tier.labels.length > MOST_LABELS;
  const shown = isCut
    ? tier.labels.toSorted((x, y) => missed(y) - missed(x)).slice(0, MOST_LABELS)
    : tier.labels;
  return {
    title: `Tier ${mention(nameOf(tier))}, by label`,
    columns: ['label', 'A', 'B', 'both', 'agreement'],
    rows: shown.map(({ label, a, b, both, agreement }) => [label || '(empty)', a, b, both, agreement]),
    note: isCut
      ? `These are the ${MOST_LABELS} most disputed of ${countOf(tier.labels.length, 'label')}.`
      : undefined,
  };
}

function nameOf({ tier, tierB }: TierAgreement): string {
  return tier === tierB ? tier : `${tier} = ${tierB}`;
}
