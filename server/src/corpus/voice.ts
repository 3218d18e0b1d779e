import { getOrAdd, groupBy } from '../base/collections';
import { deviation, mean } from '../base/numbers';
import { hzToSt } from '../base/units';
import type { Take, Voice } from '../prosody/take';
import { CEPSTRA_PER_FRAME, frameAt } from '../signal/acoustics';

/** With this many voiced frames (30 s), a take is normalised by itself: "A" is often someone else in the next file. */
const SELF_SUFFICIENT_FRAMES = 3000;
/** Files of one name or folder are taken for two speakers when their mean F0 falls into groups this far apart. */
const OTHER_SPEAKER_ST = 5;
const OTHER_SPEAKER_DEVIATIONS = 4;

/** A count, a sum and a sum of squares, which add up across takes. */
type Moments = [count: number, sum: number, squares: number];

export interface VoiceSample {
  readonly pitchSt: Moments;
  readonly energyDb: Moments;
  readonly cepstra: Moments[];
}

export function measureVoice({ speech, pitch, energyDb, cepstra }: Take): VoiceSample {
  const sample: VoiceSample = {
    pitchSt: [0, 0, 0],
    energyDb: [0, 0, 0],
    cepstra: Array.from({ length: cepstra ? CEPSTRA_PER_FRAME : 0 }, () => [0, 0, 0]),
  };
  if (!pitch) return sample;
  const frameCount = Math.min(pitch.hz.length, energyDb?.length ?? Infinity);
  for (const { start, end } of speech.phrases.length > 0 ? speech.phrases : [{ start: 0, end: Infinity }]) {
    for (let frame = frameAt(start, frameCount), last = frameAt(end, frameCount); frame < last; frame++) {
      if (pitch.hz[frame] > 0 && !pitch.doubtful[frame]) add(sample.pitchSt, hzToSt(pitch.hz[frame]));
      if (energyDb) add(sample.energyDb, energyDb[frame]);
      if (!cepstra) continue;
      for (let k = 0; k < CEPSTRA_PER_FRAME; k++)
        add(sample.cepstra[k], cepstra[frame * CEPSTRA_PER_FRAME + k]);
    }
  }
  return sample;
}

export function voiceOf(samples: readonly VoiceSample[]): Voice {
  const pitch = pooled(samples.map((sample) => sample.pitchSt)) ?? { mean: 0, deviation: 1 };
  const energy = pooled(samples.map((sample) => sample.energyDb));
  const withCepstra = samples.filter((sample) => sample.cepstra.length > 0);
  const cepstra = withCepstra[0]?.cepstra.map((_, k) =>
    pooled(withCepstra.map((sample) => sample.cepstra[k])),
  );
  return {
    meanSt: pitch.mean,
    deviationSt: pitch.deviation,
    energy: energy && { meanDb: energy.mean, deviationDb: energy.deviation },
    cepstra: cepstra && {
      means: Float32Array.from(cepstra, (dimension) => dimension?.mean ?? 0),
      deviations: Float32Array.from(cepstra, (dimension) => dimension?.deviation ?? 1),
    },
  };
}

export interface SpeakerSample {
  readonly path: string;
  readonly speaker: string;
  readonly sample: VoiceSample;
}

/** For each file, the voice of each of its speakers. */
export function voicesByFile(samples: readonly SpeakerSample[]): Map<string, Map<string, Voice>> {
  const voices = new Map<string, Map<string, Voice>>();
  for (const [speaker, own] of groupBy(samples, (one) => one.speaker)) {
    const shared = shareVoices(own.map(({ sample }) => sample));
    for (const { path, sample } of own) {
      const voice = shared.get(sample);
      if (voice) getOrAdd(voices, path, () => new Map<string, Voice>()).set(speaker, voice);
    }
  }
  return voices;
}

/** A voice for each of the samples that go by one speaker's name. */
export function shareVoices(samples: readonly VoiceSample[]): Map<VoiceSample, Voice> {
  const long = samples.filter((sample) => sample.pitchSt[0] >= SELF_SUFFICIENT_FRAMES);
  const short = samples.filter(
    (sample) => sample.pitchSt[0] > 0 && sample.pitchSt[0] < SELF_SUFFICIENT_FRAMES,
  );
  const voices = new Map<VoiceSample, Voice>();
  for (const group of [...long.map((sample) => [sample]), ...splitByRegister(short)]) {
    const voice = voiceOf(group);
    for (const sample of group) voices.set(sample, voice);
  }
  return voices;
}

/** A flat folder may hold men and women. Two-means on the files' mean F0 tells such groups apart. */
function splitByRegister(samples: readonly VoiceSample[]): (readonly VoiceSample[])[] {
  const registerOf = ({ pitchSt: [count, sum] }: VoiceSample): number => sum / count;
  let cut = mean(samples.map(registerOf));
  let [low, high]: number[][] = [[], []];
  for (let pass = 0; pass < 10; pass++) {
    low = samples.map(registerOf).filter((st) => st < cut);
    high = samples.map(registerOf).filter((st) => st >= cut);
    cut = (mean(low) + mean(high)) / 2;
  }
  const needed = Math.max(
    OTHER_SPEAKER_ST,
    (OTHER_SPEAKER_DEVIATIONS * (deviation(low) + deviation(high))) / 2,
  );
  // A few stray files are more likely shouts or octave errors than another person.
  const areBothReal = Math.min(low.length, high.length) >= samples.length / 20;
  if (!(areBothReal && mean(high) - mean(low) >= needed)) return [samples];
  return [
    ...splitByRegister(samples.filter((sample) => registerOf(sample) < cut)),
    ...splitByRegister(samples.filter((sample) => registerOf(sample) >= cut)),
  ];
}

function add(moments: Moments, value: number): void {
  moments[0]++;
  moments[1] += value;
  moments[2] += value * value;
}

function pooled(all: readonly Moments[]): { mean: number; deviation: number } | undefined {
  const [count, sum, squares] = all.reduce<Moments>(
    (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]],
    [0, 0, 0],
  );
  if (count === 0) return undefined;
  // The floor keeps a monotone or digital silence from being divided by zero.
  return { mean: sum / count, deviation: Math.sqrt(Math.max(squares / count - (sum / count) ** 2, 1e-4)) };
}
