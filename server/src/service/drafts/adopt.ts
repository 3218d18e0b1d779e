import { UserError } from '../../base/errors';
import { insertedInto } from '../../base/text';
import { NEAR_EDGE_SEC } from '../../base/tolerances';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import { isCommonPause } from '../../prosody/labels';
import type { GridChange, NewItem } from '../../protocol/grid-change';
import type { Grid, TierData } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import type { Rewriter, Rewritten } from '../rewriter';
import { type Draft, draftsIn, itemAt } from './tiers';

export function adoptDrafts(rewriter: Rewriter, paths: readonly string[], work: Work): Promise<Rewritten> {
  return rewriter.editEach(paths, work, 'Adopt drafts', adoptionChanges);
}

/** Removes the draft tiers, and so takes a draft back. */
export function discardDrafts(rewriter: Rewriter, paths: readonly string[], work: Work): Promise<Rewritten> {
  return rewriter.editEach(paths, work, 'Discard drafts', ({ grid }) =>
    draftsIn(grid)
      .flatMap(({ tier, probabilityTier }) => [tier, probabilityTier])
      .map((tier) => ({ kind: 'removeTier', tier })),
  );
}

/** Moves the labels of a grid's drafts to their tiers, and removes the drafts. It only ever adds to what is written. */
export function adoptionChanges({ grid }: Annotation): GridChange[] {
  return draftsIn(grid).flatMap((draft) => adoption(grid, draft));
}

function adoption({ tiers }: Grid, { target, tier, probabilityTier, labels }: Draft): GridChange[] {
  const into = tiers.findIndex(({ name }) => name.trim() === target);
  const tidying: GridChange = { kind: 'removeTier', tier: probabilityTier };
  if (into < 0) return [{ kind: 'renameTier', tier, name: target }, tidying];
  if (tiers[into].kind !== tiers[tier].kind)
    throw new UserError(
      `its tier ${mention(target)} holds ${tiers[into].kind}s, and the draft ${tiers[tier].kind}s`,
    );
  return [...labels.map((item) => placed(tiers[into], into, item)), { kind: 'removeTier', tier }, tidying];
}

function placed(target: TierData, tier: number, draft: NewItem): GridChange {
  const { label } = draft;
  const item = itemAt(target, draft);
  if (item < 0) return { kind: 'insertItem', tier, start: draft.start, end: draft.end, label };
  const written = target.labels[item].trim();
  if (written !== '' && !isAddedTo(written, label.trim())) {
    const what = isCommonPause(written) ? 'a pause' : mention(written);
    throw new UserError(
      `its tier ${mention(target.name)} has ${what} at ${draft.start.toFixed(3)} s already. Clear that label, or the draft's`,
    );
  }
  const start = draft.start - target.starts[item] > NEAR_EDGE_SEC ? draft.start : target.starts[item];
  const end = target.ends[item] - draft.end > NEAR_EDGE_SEC ? draft.end : target.ends[item];
  const isWhole = written !== '' || (start === target.starts[item] && end === target.ends[item]);
  return isWhole ? { kind: 'setLabel', tier, item, label } : { kind: 'insertItem', tier, start, end, label };
}

/** Whether a label is another with a tone or a break put in: "ao3" for "ao", "梯4。" for "梯。", "á" or "a_H" for "a". */
function isAddedTo(written: string, label: string): boolean {
  const numbersOf = (text: string): string[] => text.match(/\p{N}+/gu) ?? [];
  const inserted = insertedInto(written.normalize('NFD'), label.normalize('NFD'));
  // A capital is a tone only after small letters: "LH" is another category than "L".
  const isInCapitals = written !== written.toUpperCase() && /^[_-]?[\p{Lu}\p{Lm}]+$/u.test(inserted);
  return (
    (isInCapitals || /^(?:[_-]?[#\p{N}\p{M}˥-˩])+$/u.test(inserted)) &&
    numbersOf(written).every((number) => numbersOf(label).includes(number))
  );
}
