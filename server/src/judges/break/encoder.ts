// All that the models know of a take without its sound. Nothing here reads a break.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { clamp } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import type { Chain, CrfShape } from '../../models/classifiers/segment-crf';
import { encode, vocabularyOf } from '../../models/classifiers/vocabulary';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { Folds } from '../judge';
import { scaleOf, scaleSchema } from './levels';
import { type Text, textOf } from './text';
import { type HashedFeatures, hashedFeatures, PLACE_WIDTH, SEGMENT_WIDTH } from './text-features';
import { fitTiming, type Lengthening, lengtheningOf, timingSchema } from './timing';

/** The syllables around a juncture whose lengthening counts. */
const WINDOW = [-2, -1, 0, 1, 2];
const VALUE_COUNT = 2 * WINDOW.length + 5;
/** Brings lengthening to about unit size. */
const LENGTHENING_SCALE = 3;

/** Turns takes into features. Of the breaks it knows only which levels exist. */
export type Encoder = Stored<typeof encoderSchema>;

export const encoderSchema = v.object({
  scale: scaleSchema,
  timing: timingSchema,
  places: v.instance(Int32Array),
  segments: v.instance(Int32Array),
});

/** What is known of a take before any model is asked. */
export interface Measures {
  readonly take: Take;
  readonly text: Text;
  readonly lengthening: Lengthening;
}

type Encoded = Measures & { readonly chain: Chain };
type Hashed = Measures & { readonly hashes: HashedFeatures };

/** Also gives each take as the encoder measures it. */
export function fitEncoder(
  groups: Folds,
  cancellation: Cancellation,
): { encoder: Encoder; measured: Encoded[][] } {
  const takes = groups.flat();
  const basis = { scale: scaleOf(takes), timing: fitTiming(takes.map(({ speech }) => speech)) };
  const all = groups.map((own) =>
    own.map((take) => {
      cancellation.check();
      return hashed(basis, take);
    }),
  );
  const encoder = {
    ...basis,
    places: vocabularyOf(all.flat().map(({ hashes }) => hashes.places)),
    segments: vocabularyOf(all.flat().map(({ hashes }) => hashes.segments)),
  };
  return { encoder, measured: all.map((own) => own.map((take) => encoded(encoder, take))) };
}

export function measure(encoder: Encoder, take: Take): Encoded {
  return encoded(encoder, hashed(encoder, take));
}

export function shapeOf({ scale, places, segments }: Encoder): CrfShape {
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

function hashed({ scale, timing }: Pick<Encoder, 'scale' | 'timing'>, take: Take): Hashed {
  const [text, lengthening] = [textOf(take.speech, scale.mayReadWords), lengtheningOf(timing, take.speech)];
  const hashes = hashedFeatures(take.speech, text, lengthening.whole);
  // Only the hashes need every word that could be read, and a corpus has millions.
  return { take, text: { ...text, candidates: undefined }, lengthening, hashes };
}

function encoded(encoder: Encoder, { take, text, lengthening, hashes }: Hashed): Encoded {
  const { length } = take.speech.syllables;
  const values = new Float32Array(length * VALUE_COUNT);
  for (let index = 0; index < length - 1; index++) {
    const pause = pauseStrength(take.speech, index);
    const window = WINDOW.map((offset) => LENGTHENING_SCALE * (lengthening.whole[index + offset] ?? 0));
    const phones = [lengthening.last[index], lengthening.first[index + 1], lengthening.first[index]];
    // Lengthening means something else before a pause, so it has weights of its own there.
    values.set(window, index * VALUE_COUNT + (pause > 0 ? WINDOW.length : 0));
    values.set(
      [...phones.map((excess) => LENGTHENING_SCALE * excess), pause, 2 * edgeStrength(text, index)],
      index * VALUE_COUNT + 2 * WINDOW.length,
    );
  }
  const places = encode(encoder.places, hashes.places, PLACE_WIDTH);
  const segments = encode(encoder.segments, hashes.segments, SEGMENT_WIDTH);
  return { take, text, lengthening, chain: { length, places, segments, values } };
}
