import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import type { Prediction } from '../../judges/judge';
import type { GridChange, NewItem } from '../../protocol/grid-change';
import { editGrid } from '../../textgrid/edit';
import { judgeInfo, type JudgeName } from '../../judges/registry';

/** Adds the predictions as a new tier, and their probabilities as another. No existing tier is touched. */
export function draftEdits(
  { grid }: Annotation,
  kind: JudgeName,
  predictions: readonly Prediction[],
): SpanEdit[] {
  // Tiers named like this get no role, so that no model learns from a model's labels.
  const name = `draft ${judgeInfo(kind).title.toLowerCase()}`;
  if (grid.tiers.some((tier) => tier.name === name)) throw new UserError(`it has a tier "${name}" already`);
  if (predictions.length === 0)
    throw new UserError(`it has no ${kind === 'prominence' ? 'words' : 'syllables'} to label`);

  const isPointTier = kind === 'break';
  const shown = isPointTier ? predictions.filter(({ label }) => label !== '0') : predictions;
  const tierOf = (tierName: string, labelOf: (prediction: Prediction) => string): GridChange => ({
    kind: 'addTier',
    at: grid.tiers.length,
    name: tierName,
    tierKind: isPointTier ? 'point' : 'interval',
    items: withoutOverlaps(
      shown.map((row) => ({ start: isPointTier ? row.end : row.start, end: row.end, label: labelOf(row) })),
    ),
  });
  return editGrid(grid, [
    tierOf(name, ({ label }) => label),
    tierOf(`${name} probability`, ({ probability }) => probability.toFixed(2)),
  ]);
}

/** Where two speakers talk at once, one tier can hold only the first. */
function withoutOverlaps(items: readonly NewItem[]): NewItem[] {
  const kept: NewItem[] = [];
  for (const item of items.toSorted((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || (item.start >= last.end && item.start > last.start)) kept.push(item);
  }
  return kept;
}
