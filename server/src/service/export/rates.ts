import type { Cell } from '../../base/csv';
import { firstWhere, sum } from '../../base/numbers';
import { lengthOf, type TimeRange } from '../../base/units';
import type { Speech } from '../../prosody/speech';
import { rounded, seconds } from './columns';

/** Shorter silences are mostly the closures of stops, and count as speech. */
const SHORTEST_PAUSE_SEC = 0.2;

export const RATE_COLUMNS = [
  'words',
  'syllables',
  'speaking_time',
  'pauses',
  'pause_time',
  'mean_pause',
  'speech_rate',
  'articulation_rate',
];

/** What one speaker does in one file. It adds up across files. NaN where the grid has no such tier. */
export interface Pace {
  readonly words: number;
  readonly syllables: number;
  readonly speakingSec: number;
  readonly pauses: number;
  readonly pauseSec: number;
}

/** A silence in which somebody else speaks is their turn, and no pause. */
export function paceOf(speech: Speech, all: readonly Speech[]): Pace {
  const units = unitsOf(speech);
  const others = all
    .filter((other) => other !== speech)
    .flatMap(unitsOf)
    .map(({ start, end }) => (start + end) / 2)
    .sort((a, b) => a - b);
  const gaps = units
    .slice(1)
    .map(({ start }, at) => ({ start: units[at].end, end: start }))
    .filter((gap) => lengthOf(gap) >= SHORTEST_PAUSE_SEC - 1e-9);
  const pauses = gaps.filter(
    ({ start, end }) => !(others[firstWhere(others.length, (at) => others[at] > start)] < end),
  );
  return {
    words: speech.words.length || NaN,
    syllables: speech.syllables.length || NaN,
    speakingSec: (units.at(-1)?.end ?? 0) - (units.at(0)?.start ?? 0) - sum(gaps.map(lengthOf)),
    pauses: pauses.length,
    pauseSec: sum(pauses.map(lengthOf)),
  };
}

/** The cells of RATE_COLUMNS. Rates are in syllables a second, over the files that have syllables. */
export function rateCells(paces: readonly Pace[]): Cell[] {
  const total = (key: keyof Pace, among = paces): number => {
    const known = among.map((pace) => pace[key]).filter(Number.isFinite);
    return known.length > 0 ? sum(known) : NaN;
  };
  const counted = paces.filter(({ syllables }) => syllables > 0);
  const speakingSec = total('speakingSec', counted);
  return [
    total('words'),
    total('syllables'),
    seconds(total('speakingSec')),
    total('pauses'),
    seconds(total('pauseSec')),
    seconds(total('pauseSec') / total('pauses')),
    rounded(total('syllables') / (speakingSec + total('pauseSec', counted)), 3),
    rounded(total('syllables') / speakingSec, 3),
  ];
}

/** The finest units that the grid has. */
function unitsOf({ phones, syllables, words, phrases }: Speech): readonly TimeRange[] {
  const spoken = phones.filter(({ kind }) => kind === 'speech');
  return [spoken, syllables, words].find(({ length }) => length > 0) ?? phrases;
}
