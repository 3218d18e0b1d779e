// Where a tier's labels go in a file that has none yet.
import * as v from 'valibot';
import { argMax, firstWhere, sum } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import { overlapping, type TimeRange } from '../../base/units';
import { overlapShare } from '../../melody/melody';
import { middleOf } from '../../prosody/draft';
import type { Take } from '../../prosody/take';
import { extentOf } from '../stretches';
import type { Contour } from './contour';
import { soundingRange } from './features';
import { fitRecogniser, observe, recognise, recogniserSchema } from './model';
import type { Item } from './tiers';

type Units = Record<string, (take: Take, contour: Contour) => readonly TimeRange[]>;

/** What a tier's intervals may stand on. Of two that fit alike, the first is more likely to be in a new file. */
const INTERVALS = {
  words: ({ speech }) => speech.words,
  syllables: syllablesOf,
  vowels: ({ speech }) => speech.phones.filter(({ isNucleus }) => isNucleus),
  utterance: (take, contour) =>
    phrasesOf(take, contour).flatMap(({ start }, at, all) =>
      at === 0 ? { start, end: all[all.length - 1].end } : [],
    ),
  phrases: phrasesOf,
} satisfies Units;

/** Where its points may lie: at the edges and middles of syllables, at their edges and loudest parts, or where F0 turns. */
const POINTS = {
  points: (take, contour) => inSyllables(take, contour, middleOf),
  peaks: (take, contour) => inSyllables(take, contour, (unit) => contour.voicing(unit).timeAt(0.5)),
  turns: (take, contour) =>
    pointsAt(
      phrasesOf(take, contour)
        .flatMap((phrase) => contour.slopes(phrase))
        .flatMap(({ start, end }) => [start, end]),
    ),
} satisfies Units;

type Unit = keyof typeof INTERVALS | keyof typeof POINTS;
const UNITS: Units = { ...INTERVALS, ...POINTS };

/** As transcribed or else as heard, unless the voice may be another speaker's. */
function phrasesOf(take: Take, contour: Contour): readonly TimeRange[] {
  const { phrases, speaker } = take.speech;
  return phrases.length > 0 || speaker !== '' ? phrases : contour.phrases(extentOf(take));
}

function syllablesOf(take: Take, contour: Contour): readonly TimeRange[] {
  const { syllables } = take.speech;
  return syllables.length > 0
    ? syllables
    : phrasesOf(take, contour).flatMap((phrase) => contour.syllables(phrase));
}

function inSyllables(take: Take, contour: Contour, centreOf: (unit: TimeRange) => number): TimeRange[] {
  const { syllables, words } = take.speech;
  const units = syllables.length === 0 && words.length > 0 ? words : syllablesOf(take, contour);
  return pointsAt(units.flatMap((unit) => [unit.start, centreOf(unit), unit.end]));
}

function pointsAt(times: readonly number[]): TimeRange[] {
  return [...new Set(times)].sort((a, b) => a - b).map((time) => ({ start: time, end: time }));
}

export type Placement = Stored<typeof placementSchema>;

export const placementSchema = v.object({
  unit: v.picklist(Object.keys(UNITS) as Unit[]),
  /** Tells the units that have a label from those that have none. Absent where nearly all have one. */
  chooser: v.optional(recogniserSchema),
});

const MOST_UNITS = 4000;
const NEARLY_ALL = 0.95;
/** So long a time without a label is a part that nobody has labelled yet. */
const UNLABELLED_SEC = 15;

/** Whether a place lies in such a part of a take that has these labelled items. */
export function isLeftToDo(take: Take, items: readonly TimeRange[], place: TimeRange): boolean {
  const { start, end } = soundingRange(place);
  const next = firstWhere(items.length, (at) => items[at].end > start);
  const [from, to] = [items[next - 1]?.end ?? extentOf(take).start, items[next]?.start ?? extentOf(take).end];
  return (next === items.length || to >= end) && to - from > UNLABELLED_SEC;
}

export function fitPlacement(
  takes: readonly { take: Take; contour: Contour; items: readonly Item[] }[],
): Placement {
  const isPointTier = takes.every(({ items }) => items.every(({ start, end }) => start === end));
  const fitOf = (unit: Unit): number =>
    sum(
      takes.flatMap(({ take, contour, items }) => {
        const places = UNITS[unit](take, contour).map(soundingRange);
        return items
          .map(soundingRange)
          .map((item) => Math.max(0, ...overlapping(places, item).map((own) => overlapShare(own, item))));
      }),
    );
  const candidates = Object.keys(isPointTier ? POINTS : INTERVALS) as Unit[];
  const unit = candidates[argMax(candidates.map(fitOf))];

  const observations = [];
  for (const { take, contour, items } of takes) {
    if (observations.length >= MOST_UNITS) break;
    const places = UNITS[unit](take, contour).filter((place) => !isLeftToDo(take, items, place));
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

/** Each with the probability that it has a label at all. Every labelled file had one, so the likeliest always counts. */
export function placesFor(
  { unit, chooser }: Placement,
  take: Take,
  contour: Contour,
): (TimeRange & { certainty: number })[] {
  const places = UNITS[unit](take, contour);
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
  const certainties = places.map((_, at) => (chooser ? posteriors[at][1] : 1));
  const likeliest = argMax(certainties);
  return places.flatMap(({ start, end }, at) =>
    certainties[at] > 0.5 || at === likeliest ? { start, end, certainty: certainties[at] } : [],
  );
}
