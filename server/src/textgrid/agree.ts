import { UserError } from '../base/errors';
import type { SpanEdit } from '../base/span';
import type { AgreementOptions, Side } from '../protocol/agreement';
import { type BySide, type Dispute, otherSide } from './agreement/dispute';
import { compareIntervals } from './agreement/intervals';
import { comparePoints } from './agreement/points';
import { Tally } from './agreement/tally';
import { draftOfGrid } from './editor/draft';
import { editsForDraft } from './editor/grid-edits';
import type { Grid, Tier, TierData } from './grid';
import { adoptItems } from './merge/adopt';
import { mention } from './spelling';
import { timeOrderOf } from './time-order';

/** 0.52 - 0.5 is a little more than 0.02 in binary. */
const SLACK_SEC = 1e-9;

/**
 * How far two tiers of one kind agree, and where they do not.
 * @param units The tier that `per` names.
 * @param isPause The labels that are all one, and count as empty.
 */
export function agreeTiers(
  tiers: BySide<TierData>,
  { tolerance, skipEmpty }: AgreementOptions,
  units?: TierData,
  isPause: (label: string) => boolean = () => false,
): { tally: Tally; disputes: Dispute[] } {
  const toleranceSec = tolerance + SLACK_SEC;
  const comparison =
    tiers.a.kind === 'point'
      ? comparePoints(tiers, toleranceSec, units)
      : compareIntervals(tiers, toleranceSec, isPause);
  return { tally: Tally.of(comparison, toleranceSec, skipEmpty), disputes: comparison.disputes };
}

/** The edits to the other side's grid that give it the winner's version of one place. */
export function settleDispute(grid: Grid, tiers: BySide<Tier>, dispute: Dispute, winner: Side): SpanEdit[] {
  const tier = tiers[otherSide(winner)];
  const { isSorted, order } = timeOrderOf(tier);
  if (!isSorted || order.length < tier.labels.length)
    throw new UserError(`Tier ${mention(tier.name)} is not in the order of time: mend that first.`);
  const draft = draftOfGrid(grid);
  const items = adoptItems(tier, dispute.settle(winner));
  draft.tiers[tier.index].items = items;
  // What is taken from a longer tier must not lie outside this one.
  const [start, end] = [items[0]?.start, items.at(-1)?.end];
  for (const extent of [draft, draft.tiers[tier.index]]) {
    if (start !== tier.starts[0] && start < extent.start) extent.start = start;
    if (end !== undefined && end !== tier.ends[tier.labels.length - 1] && end > extent.end) extent.end = end;
  }
  return editsForDraft(grid, draft);
}
