import { UserError } from '../../base/errors';
import type { Grid, Tier } from '../../textgrid/grid';
import { itemsOf } from '../../textgrid/items';
import { mention } from '../../textgrid/spelling';
import type { Plan } from './plan';
import { requireTier, type Target } from './target';

/** Adds an empty tier below the cursor's, or last. */
export function addTier({ grid, tier, options }: Target, tierKind: Tier['kind']): Plan {
  const at = tier ? tier.index + 1 : grid.tiers.length;
  const name = newName(grid, options.name, `${tierKind}s`);
  return {
    title: tierKind === 'point' ? 'Add a point tier' : 'Add an interval tier',
    options: { name },
    changes: [{ kind: 'addTier', at, name, tierKind, items: [] }],
    focus: { tier: at },
  };
}

export function duplicateTier(target: Target): Plan {
  const tier = requireTier(target);
  const name = newName(target.grid, target.options.name, `${tier.name} copy`);
  return {
    title: `Duplicate tier ${mention(tier.name)}`,
    options: { name },
    // A getter, so that offering the command costs nothing on a large tier.
    get changes(): Plan['changes'] {
      return [{ kind: 'addTier', at: tier.index + 1, name, tierKind: tier.kind, items: itemsOf(tier) }];
    },
    focus: { tier: tier.index + 1 },
  };
}

export function removeTier(target: Target): Plan {
  const tier = requireTier(target);
  if (target.grid.tiers.length === 1) throw new UserError("A grid's only tier cannot be removed.");
  return { title: `Remove tier ${mention(tier.name)}`, changes: [{ kind: 'removeTier', tier: tier.index }] };
}

export function moveTier(target: Target, direction: 'up' | 'down'): Plan {
  const tier = requireTier(target);
  const to = tier.index + (direction === 'up' ? -1 : 1);
  if (to < 0 || to >= target.grid.tiers.length) {
    throw new UserError(
      `Tier ${mention(tier.name)} is the ${direction === 'up' ? 'first' : 'last'} already.`,
    );
  }
  return {
    title: `Move tier ${mention(tier.name)} ${direction}`,
    changes: [{ kind: 'moveTier', tier: tier.index, to }],
    focus: { tier: to },
  };
}

function newName(grid: Grid, wanted: string | undefined, stem: string): string {
  const taken = new Set(grid.tiers.map((tier) => tier.name));
  if (wanted === undefined) {
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
    return name;
  }
  const name = wanted.trim();
  if (name === '') throw new UserError('A tier needs a name.');
  if (taken.has(name)) throw new UserError(`The grid has a tier ${mention(name)} already.`);
  return name;
}
