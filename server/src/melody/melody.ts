import { derived, lazy } from '../base/collections';
import { overlapping, type TimeRange } from '../base/units';
import { syllableName } from '../prosody/syllable-text';
import type { Take, Voice } from '../prosody/take';
import { type BasicUnit, UNITS, type Unit } from '../protocol/melody';
import { frameTime, type PitchTrack } from '../signal/acoustics';
import { findSlopes, type Slope } from './code';
import { continuousPieces, stylise, type Stylised } from './stylise';
import { spanOf, spansIn, type Stretch, tierItems, windowOf } from './units';

/** A result of a search. */
export interface FoundStretch extends Stretch {
  readonly speaker: string;
}

/** Coarse, so that a change to one file seldom changes the shapes of the speaker's others. */
const REGISTER_STEP_ST = 0.25;

const stylisedOf = derived(stylise);

/** One speaker's stylised F0 in one file, and the stretches that it is cut into. */
export class Melody {
  readonly speaker: string;
  readonly energyDb?: Float32Array;
  readonly contour: Stylised;
  readonly meanSt: number;
  private readonly findVowels = lazy(() => {
    const { phones } = this.take.speech;
    return phones.some(({ kind }) => kind === 'speech')
      ? phones.filter(({ isNucleus }) => isNucleus)
      : undefined;
  });
  private readonly cut: Partial<Record<Unit, readonly Stretch[]>> = {};

  constructor(
    readonly take: Take,
    readonly pitch: PitchTrack,
    voice: Voice,
  ) {
    this.speaker = take.speaker;
    this.energyDb = take.energyDb;
    this.contour = stylisedOf(pitch);
    this.meanSt = roundedMeanSt(voice);
  }

  get vowels(): readonly TimeRange[] | undefined {
    return this.findVowels();
  }

  /** Whether a tier of the grid is this speaker's own. */
  ownsTier(tier: number): boolean {
    return Object.values(this.take.speech.roles).includes(tier);
  }

  slopes(range: TimeRange): Slope[] {
    return findSlopes(this.contour, range);
  }

  /** In time order. */
  stretches(unit: Unit): readonly Stretch[] {
    return (this.cut[unit] ??= this.cutInto(unit));
  }

  overlapping(unit: Unit, range: TimeRange): Stretch[] {
    return overlapping(this.stretches(unit), range);
  }

  /** A range without the pauses at its ends. Undefined where the speaker says nothing in it. */
  spoken(range: TimeRange): TimeRange | undefined {
    const unit = UNITS.find((unit) => this.stretches(unit).length > 0) ?? 'file';
    const inside = this.overlapping(unit, range);
    if (inside.length === 0) return undefined;
    return {
      start: Math.max(range.start, inside[0].start),
      end: Math.min(range.end, inside[inside.length - 1].end),
    };
  }

  /** The level with the stretch that a range fits best; of equals, the smallest. */
  unitLike(range: TimeRange): BasicUnit {
    const fitOf = (unit: Unit): number =>
      this.overlapping(unit, range).reduce(
        (best, stretch) => Math.max(best, overlapShare(stretch, range)),
        0,
      );
    return UNITS.reduce((best, unit) => (fitOf(unit) > fitOf(best) ? unit : best));
  }

  private cutInto(unit: Unit): Stretch[] {
    const { speech, grid } = this.take;
    switch (unit) {
      case 'syllable':
        return speech.syllables.map(({ start, end, source }, index) => ({
          start,
          end,
          label: syllableName(speech, index),
          tier: source.tier,
        }));
      case 'word':
        return speech.words.map(({ start, end, text, tier }) => ({ start, end, label: text, tier }));
      case 'phrase':
        if (speech.phrases.length > 0)
          return speech.phrases.map(({ start, end, text }) => ({ start, end, label: text }));
        return continuousPieces(this.contour.st, undefined, Infinity).map(({ from, to }) => ({
          start: frameTime(from - 0.25),
          end: frameTime(to - 0.25),
          label: '',
        }));
      case 'file': {
        const { start, end } =
          grid.end > grid.start ? grid : { start: 0, end: frameTime(this.pitch.hz.length - 0.25) };
        const label = this.stretches('phrase')
          .map((phrase) => phrase.label)
          .join(' ')
          .trim();
        return [{ start, end, label }];
      }
      default: {
        const span = spanOf(unit);
        if (span) return spansIn(this.stretches(span.container), tierItems(this.take, span.tier), span);
        return tierItems(this.take, unit.slice('tier:'.length)).map((item) => ({
          ...item,
          ...windowOf(item),
        }));
      }
    }
  }
}

/** One for each take that has F0. */
export const melodiesOf = derived((takes: readonly Take[]): Melody[] =>
  takes.flatMap((take) => (take.pitch && take.voice ? [new Melody(take, take.pitch, take.voice)] : [])),
);

/** Whose melody a range may show, those who speak most in it first: the owners of its tier, or else everyone. */
export function speakersIn(melodies: readonly Melody[], range: TimeRange, tier = -1): Melody[] {
  const spokenSec = (melody: Melody): number =>
    melody
      .overlapping('phrase', range)
      .reduce((total, { start, end }) => total + Math.min(end, range.end) - Math.max(start, range.start), 0);
  const owners = melodies.filter((melody) => melody.ownsTier(tier));
  return (owners.length > 0 ? owners : melodies).toSorted((a, b) => spokenSec(b) - spokenSec(a));
}

/**
 * Each speaker's stretches, in time order. One that several could claim, as on a shared tier, goes to who speaks most in it.
 * @param found The file's results, for a `find:` unit.
 */
export function stretchesBySpeaker(
  melodies: readonly Melody[],
  unit: Unit,
  found?: readonly FoundStretch[],
): (readonly Stretch[])[] {
  const results = found?.map((each) => ({ ...each, ...windowOf(each) })).sort((a, b) => a.start - b.start);
  return melodies.map((melody) => {
    const own: readonly (Stretch & { speaker?: string })[] = results ?? melody.stretches(unit);
    if (melodies.length === 1 || UNITS.some((basic) => basic === unit)) return own;
    return own.filter(({ speaker, ...stretch }) => {
      const readings = melody.take.tiers;
      const isShared = stretch.tier !== undefined && !readings?.[stretch.tier].speaker;
      const named = melodies.find((other) => other.speaker === speaker);
      return (
        (named ?? (isShared || results ? speakersIn(melodies, stretch, stretch.tier)[0] : melody)) === melody
      );
    });
  });
}

export function roundedMeanSt({ meanSt }: Voice): number {
  return Math.round(meanSt / REGISTER_STEP_ST) * REGISTER_STEP_ST;
}

/** How alike two ranges are: 1 if they are the same, 0 or less if they are apart. */
export function overlapShare(one: TimeRange, other: TimeRange): number {
  const shared = Math.min(one.end, other.end) - Math.max(one.start, other.start);
  return shared / (Math.max(one.end, other.end) - Math.min(one.start, other.start));
}
