import { byFrequency } from '../../base/collections';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import type { Query } from './query';
import { type Searchable, tierChoice } from './searchable';
import { describeValue, nameTest, type TextValue } from './text-value';

const MOST_LISTED = 12;

/** Refuses a query that names a tier or speaker which no file has: an empty result would hide the slip. */
export function requireNames(query: Query, grids: readonly Searchable[]): void {
  for (const condition of query) {
    if (condition.key === 'tier') requireTier(condition.value, grids);
    else if (condition.key === 'context' && condition.tier !== undefined)
      requireTier({ text: condition.tier }, grids);
    else if (condition.key === 'speaker') requireSpeaker(condition.value, grids);
  }
}

function requireTier(value: TextValue, grids: readonly Searchable[]): void {
  const choice = tierChoice(value);
  if (grids.some((grid) => grid.tracksOf(choice).length > 0)) return;
  const names = grids.flatMap(({ tracks }) => tracks.map(({ name }) => name));
  throw new UserError(`No file has a tier ${describeValue(value)}. The tiers are ${commonest(names)}.`);
}

function requireSpeaker(value: TextValue, grids: readonly Searchable[]): void {
  const test = nameTest(value);
  if (grids.some((grid) => speakersIn(grid).some(test))) return;
  const names = commonest(grids.flatMap(speakersIn));
  throw new UserError(`No file has a speaker ${describeValue(value)}. The speakers are ${names}.`);
}

function speakersIn(grid: Searchable): string[] {
  const speakers = new Set<string>();
  for (const track of grid.tracks) {
    const speakerAt = grid.speakersOf(track);
    track.labels.forEach((_, at) => speakers.add(speakerAt(at)));
  }
  return [...speakers];
}

function commonest(names: readonly string[]): string {
  const ranked = byFrequency(names).map(mention);
  const rest = ranked.length > MOST_LISTED ? ` and ${countOf(ranked.length - MOST_LISTED, 'other')}` : '';
  return (ranked.slice(0, MOST_LISTED).join(', ') || 'none') + rest;
}
