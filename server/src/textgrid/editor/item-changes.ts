import { getOrAdd } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { GridChange } from '../../protocol/grid-change';
import type { Tier } from '../grid';
import { mention } from '../spelling';
import { draftOfItem, itemsOf, type ItemDraft, type TierDraft } from './draft';

type Change<Kind> = Extract<GridChange, { kind: Kind }>;
type Placement = Change<'splitInterval' | 'insertItem'>;

const UNSPACED_SEAM = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{2}$/u;

/** Applies one tier's changes to its draft. Labels and edges alone cost nothing for the items that they leave. */
export function changeItems(tier: Tier, draft: TierDraft, changes: readonly GridChange[]): void {
  const removed = new Set<number>();
  const merges = new Map<number, string | undefined>();
  const placements: Placement[] = [];
  const patch = (item: number): ItemDraft => {
    if (tier.labels[item] === undefined) throw refusal(tier, `has no ${tier.kind} ${item + 1}`);
    return getOrAdd(draft.patches, item, () => draftOfItem(tier, item));
  };
  for (const change of changes) {
    if (change.kind === 'setLabel') patch(change.item).label = change.label;
    else if (change.kind === 'moveEdge') moveEdge(tier, change, patch);
    else if (change.kind === 'splitInterval' || change.kind === 'insertItem') placements.push(change);
    else if (change.kind === 'removeItem') {
      patch(change.item);
      removed.add(change.item);
    } else if (change.kind === 'mergeIntervals') {
      if (tier.kind === 'point') throw refusal(tier, 'has points, which cannot be merged');
      patch(change.item);
      patch(change.item + 1);
      merges.set(change.item, change.label);
    }
  }

  if (tier.kind === 'point' && hasPointPassedAnother(tier, draft)) {
    for (const [item, { start, end, label }] of draft.patches) {
      if (removed.has(item) || start === tier.starts[item]) continue;
      removed.add(item);
      placements.push({ kind: 'insertItem', tier: tier.index, start, end, label });
    }
  }
  if (tier.kind === 'interval') checkEdges(tier, draft, removed, merges);
  if (removed.size + merges.size + placements.length === 0) return;
  draft.items = placeItems(draft, removeAndMerge(itemsOf(draft), removed, merges), placements);
}

function moveEdge(
  tier: Tier,
  { item, edge, time }: Change<'moveEdge'>,
  patch: (item: number) => ItemDraft,
): void {
  if (!Number.isFinite(time)) throw refusal(tier, 'cannot take an undefined time');
  const moved = patch(item);
  if (tier.kind === 'point' || edge === 'start') moved.start = time;
  if (tier.kind === 'point' || edge === 'end') moved.end = time;
  if (tier.kind === 'point') return;
  if (edge === 'start' && tier.ends[item - 1] === tier.starts[item]) patch(item - 1).end = time;
  if (edge === 'end' && tier.starts[item + 1] === tier.ends[item]) patch(item + 1).start = time;
}

function hasPointPassedAnother(tier: Tier, { patches }: TierDraft): boolean {
  const timeOf = (item: number): number => patches.get(item)?.start ?? tier.starts[item];
  return [...patches].some(
    ([item, { start }]) =>
      start !== tier.starts[item] && (start <= timeOf(item - 1) || start >= timeOf(item + 1)),
  );
}

/** Refuses a move that leaves an interval without length, or that makes a new overlap. */
function checkEdges(
  tier: Tier,
  { patches }: TierDraft,
  removed: Set<number>,
  merges: Map<number, unknown>,
): void {
  const overlapsNext = (item: number): boolean =>
    !removed.has(item) &&
    !removed.has(item + 1) &&
    tier.ends[item] <= tier.starts[item + 1] &&
    (patches.get(item)?.end ?? tier.ends[item]) > (patches.get(item + 1)?.start ?? tier.starts[item + 1]);
  for (const [item, { start, end, label }] of patches) {
    const isUnmoved = start === tier.starts[item] && end === tier.ends[item];
    if (isUnmoved || removed.has(item) || merges.has(item) || merges.has(item - 1)) continue;
    if (end <= start) throw refusal(tier, `would be left with no time for ${mention(label)}`);
    if (overlapsNext(item - 1) || overlapsNext(item))
      throw refusal(tier, `would get an overlap at ${mention(label)}`);
  }
}

function removeAndMerge(
  items: ItemDraft[],
  removed: Set<number>,
  merges: Map<number, string | undefined>,
): ItemDraft[] {
  const kept: ItemDraft[] = [];
  items.forEach((item, index) => {
    if (removed.has(index)) return;
    if (!merges.has(index - 1) || removed.has(index - 1)) return void kept.push(item);
    const left = kept[kept.length - 1];
    left.end = Math.max(left.end, item.end);
    left.label = merges.get(index - 1) ?? joinLabels(left.label, item.label);
  });
  return kept;
}

/** With a space between them, but for scripts that have none. */
export function joinLabels(left: string, right: string): string {
  const isTight = left === '' || right === '' || UNSPACED_SEAM.test(left.slice(-1) + right[0]);
  return isTight ? left + right : `${left} ${right}`;
}

/** Makes all splits and insertions in one sweep along the tier. */
export function placeItems(
  tier: TierDraft,
  items: readonly ItemDraft[],
  placements: readonly Placement[],
): ItemDraft[] {
  const timeOf = (change: Placement): number => (change.kind === 'insertItem' ? change.start : change.time);
  const isInsertion = (change: Placement): number => Number(change.kind === 'insertItem');
  const placed: ItemDraft[] = [];
  let next = 0;
  /** What is left of an interval after an insertion, and may take the next one. */
  let remainder: ItemDraft | undefined;
  const inserted = new Set<ItemDraft>();
  for (const change of placements.toSorted(
    (a, b) => timeOf(a) - timeOf(b) || isInsertion(a) - isInsertion(b),
  )) {
    const time = timeOf(change);
    if (!Number.isFinite(time)) throw refusal(tier, 'cannot take an undefined time');
    if (remainder && remainder.start <= time) {
      placed.push(remainder);
      remainder = undefined;
    }
    while (!remainder && next < items.length && !(items[next].start > time)) placed.push(items[next++]);
    const last = placed.at(-1);
    const holder = last && time < last.end ? last : undefined;

    if (change.kind === 'splitInterval') {
      if (!holder || holder.start === time) throw refusal(tier, `has no interval to split at ${time} s`);
      const [left, right] = change.labels ?? [holder.label, ''];
      placed.push({ start: time, end: holder.end, label: right });
      Object.assign(holder, { end: time, label: left });
      continue;
    }
    const item: ItemDraft = {
      start: time,
      end: tier.kind === 'point' ? time : change.end,
      label: change.label,
    };
    if (tier.kind === 'point') {
      if (last?.start === time) throw refusal(tier, `has a point at ${time} s already`);
      placed.push(item);
      continue;
    }
    const limit = holder?.end ?? items[next]?.start ?? Infinity;
    if (!(item.end > time && item.end <= limit && item.end < Infinity) || (holder && inserted.has(holder))) {
      throw refusal(tier, `has no room for an interval from ${time} to ${item.end} s`);
    }
    remainder = insertInterval(placed, item, holder);
    inserted.add(placed[placed.length - 1]);
  }
  return placed.concat(remainder ?? [], items.slice(next));
}

/** The interval that is cut keeps its label on the first part that is left of it. Gives the part after `item`. */
function insertInterval(
  placed: ItemDraft[],
  item: ItemDraft,
  holder: ItemDraft | undefined,
): ItemDraft | undefined {
  if (!holder) {
    placed.push(item);
    return undefined;
  }
  const { end, label } = holder;
  const isAtStart = holder.start === item.start;
  if (isAtStart) Object.assign(holder, item);
  else {
    holder.end = item.start;
    placed.push(item);
  }
  return item.end < end ? { start: item.end, end, label: isAtStart ? label : '' } : undefined;
}

function refusal(tier: { readonly name: string }, problem: string): UserError {
  return new UserError(`Tier ${mention(tier.name)} ${problem}.`);
}
