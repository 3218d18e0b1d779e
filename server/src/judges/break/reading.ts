// All that the models know of a take without its sound. Nothing here reads a break.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { clamp } from '../../base/numbers';
import type { Chain, CrfShape } from '../../models/classifiers/segment-crf';
import { encode, type Vocabulary, vocabularyOf } from '../../models/classifiers/vocabulary';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { type Scale, scaleOf, scaleSchema } from './levels';
import { type Text, textOf } from './text';
import { type HashedFeatures, hashedFeatures, PLACE_WIDTH, SEGMENT_WIDTH } from './text-features';
import { fitTiming, type Stretches, stretchesOf, type TimingNorms, timingSchema } from './timing';

/** The syllables around a juncture whose stretch counts. */
const WINDOW = [-2, -1, 0, 1, 2];
const VALUE_COUNT = 2 * WINDOW.length + 5;
/** Brings stretches to about unit size. */
const STRETCH_SCALE = 3;

/** Turns takes into features. Of the breaks it knows only which levels exist. */
export interface Reader {
  readonly scale: Scale;
  readonly timing: TimingNorms;
  readonly places: Vocabulary;
  readonly segments: Vocabulary;
}

export const readerSchema: v.GenericSchema<unknown, Reader> = v.object({
  scale: scaleSchema,
  timing: timingSchema,
  places: v.instance(Int32Array),
  segments: v.instance(Int32Array),
});

export interface Reading {
  readonly take: Take;
  readonly text: Text;
  readonly stretches: Stretches;
  readonly chain: Chain;
}

type Draft = Omit<Reading, 'chain'> & { readonly hashes: HashedFeatures };

/** Training reads every take, and judging them follows at once. */
const readings = new WeakMap<Reader, WeakMap<Take, Reading>>();

export function makeReader(takes: readonly Take[], cancellation: Cancellation): Reader {
  const basis = { scale: scaleOf(takes), timing: fitTiming(takes.map(({ speech }) => speech)) };
  const drafts = takes.map((take) => {
    cancellation.check();
    return draftOf(basis, take);
  });
  const reader = {
    ...basis,
    places: vocabularyOf(drafts.map(({ hashes }) => hashes.places)),
    segments: vocabularyOf(drafts.map(({ hashes }) => hashes.segments)),
  };
  readings.set(reader, new WeakMap(drafts.map((draft) => [draft.take, finish(reader, draft)])));
  return reader;
}

export function read(reader: Reader, take: Take): Reading {
  return readings.get(reader)?.get(take) ?? finish(reader, draftOf(reader, take));
}

export function shapeOf({ scale, places, segments }: Reader): CrfShape {
  return {
    classCount: scale.labels.length,
    placeFeatureCount: places.length,
    segmentFeatureCount: segments.length,
    valueCount: VALUE_COUNT,
  };
}

/** A pause's length on a scale from 0 to about 4. The silence at the end of a file is no evidence. */
export function pauseStrength({ syllables }: Speech, index: number): number {
  return index < syllables.length - 1 ? Math.log1p(Math.min(2, syllables[index].pauseAfterSec) / 0.04) : 0;
}

/** From -1 well inside a word to 1 surely between words; 0 where no words are known. */
export function edgeStrength({ words, hasWords, edgeLogOdds }: Text, index: number): number {
  if (edgeLogOdds) return clamp(edgeLogOdds[index] / 8, -1, 1);
  return hasWords ? (words[index].to === index + 1 ? 1 : -1) : 0;
}

function draftOf({ scale, timing }: Pick<Reader, 'scale' | 'timing'>, take: Take): Draft {
  const [text, stretches] = [textOf(take.speech, scale.mayReadWords), stretchesOf(timing, take.speech)];
  return { take, text, stretches, hashes: hashedFeatures(take.speech, text, stretches.whole) };
}

function finish(reader: Reader, { take, text, stretches, hashes }: Draft): Reading {
  const { length } = take.speech.syllables;
  const values = new Float32Array(length * VALUE_COUNT);
  for (let index = 0; index < length - 1; index++) {
    const pause = pauseStrength(take.speech, index);
    const window = WINDOW.map((offset) => STRETCH_SCALE * (stretches.whole[index + offset] ?? 0));
    const phones = [stretches.last[index], stretches.first[index + 1], stretches.first[index]];
    // Lengthening means something else before a pause, so it has weights of its own there.
    values.set(window, index * VALUE_COUNT + (pause > 0 ? WINDOW.length : 0));
    values.set(
      [...phones.map((stretch) => STRETCH_SCALE * stretch), pause, 2 * edgeStrength(text, index)],
      index * VALUE_COUNT + 2 * WINDOW.length,
    );
  }
  const places = encode(reader.places, hashes.places, PLACE_WIDTH);
  const segments = encode(reader.segments, hashes.segments, SEGMENT_WIDTH);
  return { take, text, stretches, chain: { length, places, segments, values } };
}
