import { Cancellation } from '../../../server/src/base/cancel';
import { Random } from '../../../server/src/base/random';
import { MANDARIN_TONES } from '../../../server/src/languages/mandarin/tones';
import {
  positionsOf,
  type Juncture,
  type Segment,
  type Utterance,
} from '../../../server/src/models/cdm/context';
import { type Recipe, trainModels } from '../../../server/src/models/cdm/train';

export const RECIPE: Recipe = {
  focus: 'tone',
  tones: MANDARIN_TONES,
  weights: { spectrum: 0.5, pitch: [1, 1, 1, 0.5, 1] },
  leafBudget: 80,
  mdlFactor: 0,
  minSegments: 5,
  priorFrames: 0,
  parentFrames: 0,
  slackFrames: 0,
  method: 'baum-welch',
  passes: [2],
};

export const train = (utterances: Utterance[], changes: Partial<Recipe> = {}, onPass = undefined) =>
  trainModels(utterances, [[...utterances.keys()]], { ...RECIPE, ...changes }, new Cancellation(), onPass)[0];

const TONE_SHAPES = [[], [1, 1], [-0.5, 1], [-1, -1.5], [1.5, -1], [0, -0.3]];
const PHONES = ['sil', 'p', 't', 's', 'a', 'i', 'u'];

/**
 * Toy speech. Each phone has its own cepstra and each tone its own line. Beyond that, a phrase-final syllable is lower,
 * and no other factor has any effect.
 */
export function toyUtterance(seed: number, syllableCount = 8): Utterance {
  const random = new Random(seed);
  const tones = Array.from({ length: syllableCount }, () => 1 + random.below(5));
  const positions = positionsOf(tones.map(() => random.below(3) as Juncture));
  const units = tones.flatMap((_, syllable) => [
    { phone: random.pick(['p', 't', 's']), part: 'initial', syllable },
    { phone: random.pick(['a', 'i', 'u']), part: 'final', syllable },
  ]);
  const [pitch, cepstra, segments] = [[], [], [] as Segment[]];
  units.forEach(({ phone, part, syllable }, index) => {
    const [from, length, tone] = [pitch.length, 5 + random.below(8), tones[syllable]];
    const [first, last] = TONE_SHAPES[tone];
    for (let frame = 0; frame < length; frame++) {
      const level = first + ((last - first) * frame) / length - (positions[syllable] === 5 ? 0.6 : 0);
      pitch.push(part === 'final' ? random.normal(level, 0.05) : NaN);
      for (let k = 0; k < 13; k++) cepstra.push(random.normal(k === PHONES.indexOf(phone) ? 3 : 0, 0.4));
    }
    segments.push({
      from,
      to: pitch.length,
      part: part as Segment['part'],
      leftPhone: units[index - 1]?.phone ?? 'sil',
      phone,
      rightPhone: units[index + 1]?.phone ?? 'sil',
      leftTone: tones[syllable - 1] ?? 0,
      tone,
      rightTone: tones[syllable + 1] ?? 0,
      position: positions[syllable],
    });
  });
  const [means, deviations] = [new Float32Array(13).fill(0.25), new Float32Array(13).fill(2)];
  return {
    sound: {
      pitch: Float32Array.from(pitch),
      cepstra: { values: Float32Array.from(cepstra), means, deviations },
    },
    segments,
  };
}

export const toyCorpus = (count: number, firstSeed = 0) =>
  Array.from({ length: count }, (_, index) => toyUtterance(firstSeed + index));

/** The 39 spectral and 5 pitch features of a frame, straight from their definitions. */
export function featuresAt({ pitch, cepstra }, t: number) {
  const windows = (at) => {
    const [before, here, after] = [at(Math.max(t - 1, 0)), at(t), at(Math.min(t + 1, pitch.length - 1))];
    return [here, (after - before) / 2 + 0 * here, before - 2 * here + after];
  };
  const byCepstrum = Array.from({ length: 13 }, (_, k) =>
    windows((frame) => (cepstra.values[frame * 13 + k] - cepstra.means[k]) / cepstra.deviations[k]),
  );
  const earlier = [...pitch.slice(0, t + 1)];
  const runLength = t - earlier.findLastIndex(Number.isNaN);
  const recent = pitch.slice(Math.max(0, t - 40), t + 41).filter(Number.isFinite);
  return {
    spectrum: [0, 1, 2].flatMap((order) => byCepstrum.map((values) => values[order])),
    pitch: [
      ...windows((frame) => pitch[frame]),
      runLength > 0 ? runLength / 10 : NaN,
      pitch[t] - recent.reduce((a, b) => a + b, 0) / recent.length,
    ],
  };
}

/** A tied state's multi-space log density, straight from its definition. */
function logDensity(model, tied: number, sound, t: number) {
  const { spectrum, pitch } = featuresAt(sound, t);
  const gaussian = (value, dimension) => {
    const [mean, variance] = [model.means[tied * 48 + dimension], model.variances[tied * 48 + dimension]];
    return -0.5 * (Math.log(2 * Math.PI * variance) + (value - mean) ** 2 / variance);
  };
  let total = model.weights.spectrum * spectrum.reduce((sum, value, k) => sum + gaussian(value, k), 0);
  pitch.forEach((value, stream) => {
    const voicing = model.voicing[tied * 5 + stream];
    const density = Number.isNaN(value)
      ? Math.log(1 - voicing)
      : Math.log(voicing) + gaussian(value, 40 + stream);
    total += model.weights.pitch[stream] * density;
  });
  return total;
}

/** Every way through some tied states from frame `from` to frame `to`, with its log-likelihood. */
export function allPaths(model, states: number[], sound, from: number, to: number) {
  const densities = states.map((tied) =>
    Array.from({ length: to }, (_, t) => (t < from ? NaN : logDensity(model, tied, sound, t))),
  );
  const pathsFrom = (link, start) => {
    if (link === states.length) return start === to ? [{ starts: [], score: 0 }] : [];
    const stay = model.stay[states[link]];
    const paths = [];
    let score = Math.log(1 - stay) - Math.log(stay);
    for (let end = start + 1; end <= to; end++) {
      score += Math.log(stay) + densities[link][end - 1];
      for (const rest of pathsFrom(link + 1, end))
        paths.push({ starts: [start, ...rest.starts], score: score + rest.score });
    }
    return paths;
  };
  return pathsFrom(0, from);
}

export function logSum(values: number[]) {
  const top = Math.max(...values);
  return top + Math.log(values.reduce((total, value) => total + Math.exp(value - top), 0));
}
