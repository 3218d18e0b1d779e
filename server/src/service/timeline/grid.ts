import { UserError } from '../../base/errors';
import { firstWhere } from '../../base/numbers';
import type { Span } from '../../base/span';
import type { TimeRange } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Inventory } from '../../corpus/inventory';
import type { Finding } from '../../protocol/finding';
import type { GridChange } from '../../protocol/grid-change';
import type { Flag, TierCommand, TimelineGrid, TimelineTier } from '../../protocol/timeline';
import type { Grid, Tier } from '../../textgrid/grid';
import { cursorAt, nameOf } from '../../textgrid/locate';
import { planCommand } from '../editing/commands';
import { suggestionsAt } from '../editing/completion';
import { requireTier } from '../editing/target';

const FIRST_REACH_SEC = 120;

/** Leaves out what `earlier` has too: an edit changes a few of an hour's hundred thousand items. */
export function timelineGrid(annotation: Annotation, earlier?: Grid): Omit<TimelineGrid, 'version'> {
  const { start, end, tiers } = annotation.grid;
  return {
    start,
    end,
    obstacle: obstacleIn(annotation),
    isEmpty: !/\S/.test(annotation.grid.text),
    tiers: tiers.map((tier) => tierSince(tier, earlier?.tiers[tier.index])),
  };
}

/** Enough for a first view and some panning, in a small part of an hour's size. */
export function timelineGridAround({ grid }: Annotation, time: number): Omit<TimelineGrid, 'version'> {
  const tiers = grid.tiers.map((tier) => {
    const { starts, ends } = tier;
    const from = firstWhere(ends.length, (item) => ends[item] >= time - FIRST_REACH_SEC);
    return partOf(
      tier,
      from,
      firstWhere(starts.length, (item) => starts[item] > time + FIRST_REACH_SEC),
    );
  });
  return { start: grid.start, end: grid.end, tiers };
}

function partOf(
  { kind, name, start, end, starts, ends, labels }: Tier,
  from: number,
  to: number,
): TimelineTier {
  const part = <Value>(values: ArrayLike<Value>): Value[] => Array.prototype.slice.call(values, from, to);
  return { kind, name, start, end, starts: part(starts), ends: part(ends), labels: part(labels) };
}

function tierSince(tier: Tier, earlier: Tier | undefined): TimelineTier {
  const { starts, ends, labels } = tier;
  const [count, earlierCount] = [labels.length, earlier?.labels.length ?? 0];
  const isSame = (item: number, other: number): boolean =>
    starts[item] === earlier?.starts[other] &&
    ends[item] === earlier.ends[other] &&
    labels[item] === earlier.labels[other];
  const most = Math.min(count, earlierCount);
  let [first, last] = [0, 0];
  while (first < most && isSame(first, first)) first++;
  while (first + last < most && isSame(count - 1 - last, earlierCount - 1 - last)) last++;
  return { ...partOf(tier, first, count - last), kept: earlier && [first, last] };
}

/** Refuses a grid that was only partly understood: an edit might land in the wrong place. */
export function wholeGrid(annotation: Annotation): Grid {
  const obstacle = obstacleIn(annotation);
  if (obstacle) throw new UserError(obstacle.message);
  return annotation.grid;
}

export function tierChanges(
  grid: Grid,
  {
    command,
    tier,
    tierName,
    name,
  }: { command: TierCommand; tier?: number; tierName?: string; name?: string },
): GridChange[] {
  const target = { grid, options: { name }, tier: grid.tiers[tier ?? -1] };
  if (tierName !== undefined && target.tier?.name !== tierName)
    throw new UserError('Nothing was edited: the tiers have changed meanwhile.');
  if (command !== 'renameTier') return [...planCommand(command, target).changes];
  return [{ kind: 'renameTier', tier: requireTier(target).index, name: name ?? '' }];
}

/** The time of the items that a stretch of the text touches. In a tier's heading, that is the whole tier. */
export function timeOfText(grid: Grid, span: Span): (TimeRange & { tier: number }) | undefined {
  const first = cursorAt(grid, span.start);
  if (!first) return undefined;
  const { tier, item } = first;
  const last = cursorAt(grid, Math.max(span.start, span.end - 1));
  const start = item === undefined ? tier.start : tier.starts[item];
  const ownEnd = item === undefined ? tier.end : tier.ends[item];
  const end = last?.item === undefined ? ownEnd : Math.max(ownEnd, last.tier.ends[last.item]);
  return Number.isFinite(start + end) ? { start, end: Math.max(start, end), tier: tier.index } : undefined;
}

/** Inside the quotes. */
export function labelSpan(grid: Grid, tierIndex: number, item: number): Span | undefined {
  const tier = grid.tiers.at(tierIndex);
  return tier?.labels[item] === undefined ? undefined : nameOf(grid, { tier, item }).span;
}

/** What completion in the text offers for a tier's labels. */
export function vocabularyOf(annotation: Annotation, tier: number, inventory: Inventory): string[] {
  const span = labelSpan(annotation.grid, tier, 0);
  return (span && suggestionsAt(annotation, span.start, inventory))?.items.map(({ label }) => label) ?? [];
}

/** The findings that have a place in time. */
export function flagsOf(annotation: Annotation, findings: readonly Finding[]): Flag[] {
  return findings.flatMap((finding): Flag[] => {
    const offset = annotation.offsetAt({ line: finding.line - 1, character: finding.column - 1 });
    const { tier, item } = cursorAt(annotation.grid, offset) ?? {};
    if (!tier || item === undefined) return [];
    const start = finding.start ?? tier.starts[item];
    const end = finding.end ?? finding.start ?? tier.ends[item];
    if (!Number.isFinite(start + end)) return [];
    return [{ ...finding, start: Math.min(start, end), end: Math.max(start, end), tierIndex: tier.index }];
  });
}

function obstacleIn(annotation: Annotation): TimelineGrid['obstacle'] {
  if (annotation.whyReadOnly) return { message: annotation.whyReadOnly, offset: 0 };
  const { fault } = annotation;
  if (!fault) return undefined;
  const line = annotation.positionAt(fault.span.start).line + 1;
  const message = `Line ${line}: ${fault.message.replace(/\.$/, '')}. Mend that in the text first; nothing has been changed.`;
  return { message, offset: fault.span.start };
}
