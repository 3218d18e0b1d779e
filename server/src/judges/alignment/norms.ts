import { getOrAdd } from '../../base/collections';
import { deviation, mean, median, quantile } from '../../base/numbers';
import type { Phone, Speech } from '../../prosody/speech';

/** A normal law of `logLength`. */
export interface Norm {
  readonly mean: number;
  readonly deviation: number;
  readonly count: number;
}

/** How long a corpus's phones last. */
export interface Norms {
  /** By `keyOf`, and by base alone. */
  readonly phones: ReadonlyMap<string, Norm>;
  readonly anyPhone: Norm;
  /** How many deviations the longest 1% of phones lie out. Spontaneous speech has longer tails than read speech. */
  readonly longTail: number;
  /** The same for the `squeezeOf` the shortest 1% of syllables. */
  readonly shortTail: number;
}

/** Added to every length, so that the rounding of short phones to frames does not count as a large ratio. */
const FLOOR_SEC = 0.01;
/** A phone's law leans on the wider one as if it had been seen this many times more. */
const PRIOR_COUNT = 4;
const LEAST_DEVIATION = 0.15;
const TAIL_SHARE = 0.01;
/** Where the outer 1% of a normal law begins. */
const NORMAL_TAIL = 2.33;
const LEAST_SQUEEZE_TAIL = 0.55;

export function logLength(sec: number): number {
  return Math.log(Math.max(0, sec) + FLOOR_SEC);
}

export function usualSec(norm: Norm): number {
  return Math.exp(norm.mean) - FLOOR_SEC;
}

export function trainNorms(speeches: readonly Speech[]): Norms {
  const groups = new Map<string, { base: string; lengths: number[] }>();
  const all: number[] = [];
  for (const speech of speeches) {
    speech.phones.forEach(({ base, kind, start, end }, index) => {
      const length = logLength(end - start);
      if (kind === 'speech') all.push(length);
      for (const key of [base, keyOf(speech, index)])
        getOrAdd(groups, key, () => ({ base, lengths: [] })).lengths.push(length);
    });
  }
  const anyPhone = { mean: median(all), deviation: Math.max(LEAST_DEVIATION, deviation(all)), count: 0 };
  const phones = new Map<string, Norm>();
  // Each base was added before its keys.
  for (const [key, { base, lengths }] of groups) phones.set(key, fit(lengths, phones.get(base) ?? anyPhone));

  const norms = { phones, anyPhone, longTail: NORMAL_TAIL, shortTail: LEAST_SQUEEZE_TAIL };
  const stretches = speeches.flatMap((speech) =>
    speech.phones.flatMap(({ kind }, index) => (kind === 'speech' ? stretchOf(norms, speech, index) : [])),
  );
  const squeezes = speeches.flatMap((speech) =>
    speech.syllables.map((_, index) => squeezeOf(norms, speech, index)).filter(Number.isFinite),
  );
  return {
    ...norms,
    longTail: Math.max(NORMAL_TAIL, quantile(stretches, 1 - TAIL_SHARE)),
    shortTail: Math.max(LEAST_SQUEEZE_TAIL, quantile(squeezes, 1 - TAIL_SHARE) || 0),
  };
}

export function normOf({ phones, anyPhone }: Norms, speech: Speech, index: number): Norm {
  return phones.get(keyOf(speech, index)) ?? phones.get(speech.phones[index].base) ?? anyPhone;
}

/** How many deviations a phone is longer than usual. */
export function stretchOf(norms: Norms, speech: Speech, index: number): number {
  const { start, end } = speech.phones[index];
  const norm = normOf(norms, speech, index);
  return (logLength(end - start) - norm.mean) / norm.deviation;
}

export function usualSyllableSec(norms: Norms, speech: Speech, syllable: number): number {
  const { from, to } = speech.syllables[syllable].phones;
  let total = 0;
  for (let index = from; index < to; index++) total += usualSec(normOf(norms, speech, index));
  return total;
}

/** The log of a syllable's usual length over its own; not finite for one without phones. */
export function squeezeOf(norms: Norms, speech: Speech, syllable: number): number {
  const { start, end } = speech.syllables[syllable];
  const usual = usualSyllableSec(norms, speech, syllable);
  return usual > 0 ? logLength(usual) - logLength(end - start) : NaN;
}

/** Lexical stress and the end of a phrase both lengthen a phone. */
function keyOf({ phones, syllables }: Speech, index: number): string {
  const { base, label, syllable } = phones[index];
  const next: Phone | undefined = phones[syllable < 0 ? index + 1 : syllables[syllable].phones.to];
  return `${base}\n${label.endsWith('0') || label.endsWith('5') ? 'weak' : ''} ${next?.kind !== 'speech'}`;
}

function fit(lengths: readonly number[], prior: Norm): Norm {
  const own = lengths.length / (lengths.length + PRIOR_COUNT);
  const shift = mean(lengths) - prior.mean;
  const variance = own * deviation(lengths) ** 2 + (1 - own) * (prior.deviation ** 2 + own * shift ** 2);
  return {
    mean: prior.mean + own * shift,
    deviation: Math.max(LEAST_DEVIATION, Math.sqrt(variance)),
    count: lengths.length,
  };
}
