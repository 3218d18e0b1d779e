import { attempt, UserError } from '../../base/errors';
import type { Span } from '../../base/span';
import { GRID_COMMANDS, type GridCommand } from '../../protocol/editing';
import type { Grid } from '../../textgrid/grid';
import { nameOf } from '../../textgrid/locate';
import * as items from './item-commands';
import type { Target } from './target';
import * as tiers from './tier-commands';
import { itemNearTime } from './time';
import type { Focus, Plan } from './plan';

const PLANNERS: Readonly<Record<GridCommand, (target: Target) => Plan>> = {
  splitInterval: items.splitInterval,
  mergeWithNext: (target) => items.mergeIntervals(target, 'next'),
  mergeWithPrevious: (target) => items.mergeIntervals(target, 'previous'),
  insertInterval: items.insertInterval,
  deleteInterval: items.deleteInterval,
  insertPoint: items.insertPoint,
  deletePoint: items.deletePoint,
  addIntervalTier: (target) => tiers.addTier(target, 'interval'),
  addPointTier: (target) => tiers.addTier(target, 'point'),
  duplicateTier: tiers.duplicateTier,
  removeTier: tiers.removeTier,
  moveTierUp: (target) => tiers.moveTier(target, 'up'),
  moveTierDown: (target) => tiers.moveTier(target, 'down'),
};

/** Throws a UserError that says why, if the command does not apply. */
export function planCommand(command: GridCommand, target: Target): Plan {
  requireSoundSyntax(target.grid);
  return PLANNERS[command](target);
}

/** The commands that apply to a target, by title. */
export function offeredCommands(target: Target): Map<string, GridCommand> {
  const offered = new Map<string, GridCommand>();
  for (const command of GRID_COMMANDS) {
    const title = attempt(() => planCommand(command, target).title);
    if (title !== undefined && !offered.has(title)) offered.set(title, command);
  }
  return offered;
}

/** Where the reader had to guess, an edit could cut through text that it took for something else. */
function requireSoundSyntax(grid: Grid): void {
  const fault = grid.faults.find(
    ({ kind, isHarmless }) => !isHarmless && kind !== 'item-count' && kind !== 'tier-count',
  );
  if (fault) throw new UserError(`Fix this fault in the file first: ${fault.message}.`);
}

/** The text of a focus, without its quotes. */
export function spanOfFocus(grid: Grid, { tier: index, time }: Focus): Span | undefined {
  const tier = grid.tiers.at(index);
  return tier && nameOf(grid, { tier, item: time === undefined ? undefined : itemNearTime(tier, time) }).span;
}
