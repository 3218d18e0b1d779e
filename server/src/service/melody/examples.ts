import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import type { SourceText } from '../../corpus/source-text';
import { lettersOf } from '../../melody/letters';
import { melodiesOf, speakersIn, type Melody } from '../../melody/melody';
import type { ContourLine } from '../../melody/notation/lines';
import { windowOf } from '../../melody/units';
import { codeFaults } from '../../melody/written-code';
import type { Take } from '../../prosody/take';
import type { BasicUnit, Unit } from '../../protocol/melody';
import { contourFromCode, contourIn, labelIn, onLine, type Contour } from './contours';
import { annotationFor, NO_SOUND } from './sources';

/** What a search starts from. */
export interface Example {
  readonly contour: Contour;
  /** The levels to compare it with, the most fitting first. */
  readonly units: readonly Unit[];
  /** Undefined for a typed code. */
  readonly melody?: Melody;
}

/** Far more than a phrase. It bounds the time of a hover. */
const MOST_EXAMPLE_LETTERS = 2000;

/** Where a corpus lacks a level, the next most like it. */
const FALLBACKS: Record<BasicUnit, readonly Unit[]> = {
  syllable: ['syllable', 'word', 'phrase', 'file'],
  word: ['word', 'syllable', 'phrase', 'file'],
  phrase: ['phrase', 'file'],
  file: ['file'],
};

/** Undefined where the takes have no F0 track. */
export function exampleIn(takes: readonly Take[], given: TimeRange, tier?: number): Example | undefined {
  const range = windowOf(given);
  const [melody] = speakersIn(melodiesOf(takes), range, tier);
  if (!melody) return undefined;
  const [file] = melody.stretches('file');
  const bounded = Number.isFinite(range.end) ? range : file;
  const contour = contourIn(takes[0].path, melody, bounded, labelIn(melody, bounded), tier);
  const unit = Number.isFinite(range.end) ? melody.unitLike(melody.spoken(range) ?? range) : 'file';
  return { contour, melody, units: [...ownUnit(melody, range, tier), ...FALLBACKS[unit]] };
}

/** An accent is compared with the other accents. Words, syllables, phones and phrases have the basic units. */
function ownUnit(melody: Melody, range: TimeRange, tier?: number): Unit[] {
  const reading = tier === undefined ? undefined : melody.take.tiers?.[tier];
  if (!reading?.name || (reading.role && reading.role !== 'tones')) return [];
  const unit = `tier:${reading.name}` as const;
  return melody.overlapping(unit, range).some(({ start, end }) => start === range.start && end === range.end)
    ? [unit]
    : [];
}

/** Waits for the file's sound. Throws a UserError where the range has no F0. */
export async function exampleAt(
  corpus: Corpus,
  path: string,
  range: TimeRange,
  tier?: number,
): Promise<Example> {
  const annotation = annotationFor(corpus, path);
  const example = exampleIn(await corpus.takes(annotation), range, tier);
  if (!example) {
    const { failures } = await corpus.sound(annotation);
    throw new UserError(`${corpus.nameOf(path)} has no F0. ${failures[0] ?? NO_SOUND}.`);
  }
  if (example.contour.code === '')
    throw new UserError('There is no F0 in this stretch, so nothing to compare.');
  return example;
}

/** Whether `exampleOfCode` takes it. */
export function isSearchable(code: string): boolean {
  const { length } = lettersOf(code);
  return length > 0 && length <= MOST_EXAMPLE_LETTERS && codeFaults(code).length === 0;
}

/** A line's code, which is then not its own neighbour. */
export function exampleOfLine(document: SourceText, line: ContourLine): Example {
  const { contour, units } = exampleOfCode(line.code);
  return { units, contour: onLine(contour, document.path, document.positionAt(line.start).line, line.name) };
}

/** Throws a UserError that names the code's fault. */
export function exampleOfCode(code: string): Example {
  const [fault] = codeFaults(code);
  if (fault) throw new UserError(`${fault.message}.`);
  if (!isSearchable(code)) {
    throw new UserError(`A code to search for has from 1 to ${MOST_EXAMPLE_LETTERS} letters, such as b=C.`);
  }
  const { length } = lettersOf(code);
  // A syllable seldom has more than two slopes, or a word more than three.
  const unit = length <= 2 ? 'syllable' : length <= 3 ? 'word' : 'phrase';
  return { contour: contourFromCode(code.trim()), units: FALLBACKS[unit] };
}
