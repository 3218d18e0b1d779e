import { UserError } from '../../base/errors';
import type { Span } from '../../base/span';
import type { CommandOptions } from '../../protocol/editing';
import type { Grid, Tier } from '../../textgrid/grid';
import { cursorAt, itemsInSpan } from '../../textgrid/locate';
import { mention } from '../../textgrid/spelling';
import { itemNearTime, parseTime } from './time';

/** What a command is aimed at. */
export interface Target {
  readonly grid: Grid;
  readonly options: CommandOptions;
  readonly offset?: number;
  readonly tier?: Tier;
  /** The first and last selected item; the same for a bare cursor. */
  readonly item?: number;
  readonly lastItem?: number;
}

export function findTarget(grid: Grid, selection: Span | undefined, options: CommandOptions = {}): Target {
  const cursor = selection && cursorAt(grid, selection.start);
  const tier = options.tier === undefined ? cursor?.tier : namedTier(grid, options.tier);
  const target = { grid, options, offset: selection?.start, tier };
  if (!tier) return target;
  if (options.time !== undefined) {
    const item = itemNearTime(tier, parseTime(options.time));
    return { ...target, item, lastItem: item };
  }
  if (!selection || cursor?.tier !== tier || cursor.item === undefined) return target;
  const { from, to } = itemsInSpan(tier, selection);
  return from < to
    ? { ...target, item: from, lastItem: to - 1 }
    : { ...target, item: cursor.item, lastItem: cursor.item };
}

function namedTier(grid: Grid, name: string | number): Tier {
  const tier =
    typeof name === 'number' ? grid.tiers[name - 1] : grid.tiers.find((each) => each.name === name);
  if (!tier) throw new UserError(`The grid has no tier ${typeof name === 'number' ? name : mention(name)}.`);
  return tier;
}

export function requireTier({ tier }: Target, kind?: Tier['kind']): Tier {
  if (!tier) throw new UserError('Put the cursor in a tier first.');
  if (kind && tier.kind !== kind) throw new UserError(`Tier ${mention(tier.name)} has no ${kind}s.`);
  return tier;
}

export function requireItems(
  target: Target,
  kind: Tier['kind'],
): { tier: Tier; first: number; last: number } {
  const tier = requireTier(target, kind);
  if (target.item === undefined) throw new UserError(`Put the cursor in one of the tier's ${kind}s first.`);
  return { tier, first: target.item, last: target.lastItem ?? target.item };
}
