import { isCommonPause } from '../../prosody/labels';
import type { Take } from '../../prosody/take';
import { beatsOf, intervalAt } from './beats';
import { type Column, column } from './columns';

const TIER_NAME = /^(?:hes|h[eé]sitations?|d[iy]sfluenc(?:y|ies|es?))$/i;
const STEPS = [-2, -1, 0, 1, 2];
export const HESITATION_WIDTH = 1 + STEPS.length;

/** A tier that marks hesitations tells drawn-out syllables from prominent ones. -1 where the grid has none. */
export function hesitationTier({ grid }: Take): number {
  return grid.tiers.findIndex(({ name, kind }) => kind === 'interval' && TIER_NAME.test(name.trim()));
}

/** Whether hesitations are marked at all, and whether each beat and its neighbours are such. Else all 0. */
export function hesitationColumns(take: Take): Column[] {
  const [beats, index] = [beatsOf(take.speech), hesitationTier(take)];
  const tier = index < 0 ? undefined : take.grid.tiers[index];
  const isMarked = beats.map(
    (beat) => tier !== undefined && !isCommonPause(tier.labels[intervalAt(tier, beat)] ?? ''),
  );
  return [
    column(beats, () => tier !== undefined),
    ...STEPS.map((step) => column(beats, (_, at) => isMarked[at + step] ?? false)),
  ];
}

/** For predicting only: its tiers no longer match its roles. */
export function withoutHesitations(take: Take): Take {
  return { ...take, grid: { start: take.grid.start, end: take.grid.end, tiers: [] } };
}
