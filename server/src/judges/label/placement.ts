// Where a tier's labels go in a file that has none yet.
import * as v from 'valibot';
import { argMax, sum } from '../../base/numbers';
import { overlapping, type TimeRange } from '../../base/units';
import { overlapShare } from '../../melody/melody';
import { middleOf } from '../../prosody/draft';
import type { Take } from '../../prosody/take';
import type { Contour } from './contour';
import { fitRecogniser, observe, recognise, type Recogniser, recogniserSchema } from './model';
import type { Item } from './tiers';

/** The units that a tier's items may stand on. */
const UNITS = {
  syllables: ({ speech }) => speech.syllables,
  words: ({ speech }) => speech.words,
  phrases: ({ speech }) => speech.phrases,
  utterance: ({ speech: { phrases } }) =>
    phrases.slice(0, 1).map(({ start }) => ({ start, end: phrases[phrases.length - 1].end })),
  points: ({ speech: { syllables, words } }) => {
    const times = (syllables.length > 0 ? syllables : words).flatMap((unit) => [
      unit.start,
      middleOf(unit),
      unit.end,
    ]);
    return [...new Set(times)].map((time) => ({ start: time, end: time }));
  },
} satisfies Record<string, (take: Take) => readonly TimeRange[]>;
type Unit = keyof typeof UNITS;

export interface Placement {
  readonly unit: Unit;
  /** Tells the units that have a label from those that have none. Absent where nearly all have one. */
  readonly chooser?: Recogniser;
}

export const placementSchema: v.GenericSchema<unknown, Placement> = v.object({
  unit: v.picklist(Object.keys(UNITS) as Unit[]),
  chooser: v.optional(recogniserSchema),
});

const MOST_UNITS = 4000;
const NEARLY_ALL = 0.95;

export function fitPlacement(
  takes: readonly { take: Take; contour: Contour; items: readonly Item[] }[],
): Placement {
  const isPointTier = takes.every(({ items }) => items.every(({ start, end }) => start === end));
  const fitOf = (unit: Unit): number =>
    sum(
      takes.flatMap(({ take, items }) =>
        items.map((item) =>
          Math.max(
            0,
            ...overlapping<TimeRange>(UNITS[unit](take), item).map((own) => overlapShare(own, item)),
          ),
        ),
      ),
    );
  const candidates = ['syllables', 'words', 'phrases', 'utterance'] as const;
  const unit = isPointTier ? 'points' : candidates[argMax(candidates.map(fitOf))];

  const observations = [];
  for (const { take, contour, items } of takes) {
    if (observations.length >= MOST_UNITS) break;
    const places: readonly TimeRange[] = UNITS[unit](take);
    const taken = new Set(
      items.map((item) => argMax(places.map((own) => -Math.abs(middleOf(own) - middleOf(item))))),
    );
    observations.push(
      ...observe(
        take,
        contour,
        places,
        places.map((_, at) => Number(taken.has(at))),
        2,
      ),
    );
  }
  const isEverywhere = sum(observations.map(({ given }) => given)) >= NEARLY_ALL * observations.length;
  return isEverywhere ? { unit } : { unit, chooser: fitRecogniser(observations, 2).recogniser };
}

/** Each with the probability that it has a label at all. */
export function placesFor(
  { unit, chooser }: Placement,
  take: Take,
  contour: Contour,
): (TimeRange & { certainty: number })[] {
  const places: readonly TimeRange[] = UNITS[unit](take);
  const observations = chooser
    ? observe(
        take,
        contour,
        places,
        places.map(() => -1),
        2,
      )
    : [];
  const posteriors = chooser ? recognise(chooser, observations).aided : [];
  return places
    .map(({ start, end }, at) => ({ start, end, certainty: chooser ? posteriors[at][1] : 1 }))
    .filter(({ certainty }) => certainty > 0.5);
}
