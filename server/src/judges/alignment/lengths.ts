// Lengths that no phone or syllable has. They need no sound.
import { deviation, quantile, sigmoid, sum } from '../../base/numbers';
import { formatMs } from '../../base/units';
import { type DurationNorms, fitDurations, lengthening, type Timed } from '../../prosody/durations';
import type { Phone, Run, Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import { type Fault, rangeOf, stretchFault } from './fault';

/** How long a corpus's phones last. */
export interface Lengths {
  readonly norms: DurationNorms;
  /** Of the phones' lengthening. */
  readonly deviation: number;
  /** Where the most lengthened 1% of phones begin. Spontaneous speech has longer tails than read speech. */
  readonly longTail: number;
  /** The same for the `squeezeOf` the shortest 1% of syllables. */
  readonly shortTail: number;
}

/** Added to every length, so that the rounding of short phones to frames does not count as a large ratio. */
const FLOOR_SEC = 0.01;
const TAIL_SHARE = 0.01;
const LEAST = { deviation: 0.2, longTail: 0.65, shortTail: 0.55 };
/** A length is as likely wrong as right at this multiple of the way out to the corpus's own 1% tail. */
const EVEN_AT_TAILS = { long: 1.7, short: 1.6 };
const LOG_ODDS_PER_TAIL = 6;
const LEAST_REPORTED_TAILS = -0.4;
/** A phone is never impossibly long by less than this. */
const LEAST_EXCESS_SEC = 0.2;
/** No gesture of speech is shorter. */
const SHORTEST_PHONE_SEC = 0.003;
/** A length says that something is wrong but not what, so it ranks below the faults that the sound shows. */
const MOST_SUSPICION = 0.97;

export function logLength(sec: number): number {
  return Math.log(Math.max(0, sec) + FLOOR_SEC);
}

/** A rare phone leans on its manner. Lexical stress and the end of a phrase both lengthen a phone. */
function timed({ phones, syllables }: Speech, index: number): Timed {
  const { base, manner, label, syllable, start, end } = phones[index];
  const next: Phone | undefined = phones[syllable < 0 ? index + 1 : syllables[syllable].phones.to];
  const place = `${/[05]$/.test(label)} ${next?.kind !== 'speech'}`;
  return { logSec: logLength(end - start), factors: [`${manner} ${place}`, `=${base}`, `=${base} ${place}`] };
}

export function fitLengths(speeches: readonly Speech[]): Lengths {
  const units = speeches.flatMap((speech) =>
    speech.phones.flatMap(({ kind }, index) => (kind === 'speech' ? timed(speech, index) : [])),
  );
  const norms = fitDurations(units);
  const stretches = units.map((unit) => lengthening(norms, unit));
  const squeezes = speeches.flatMap((speech) => {
    const usual = usualSecs(norms, speech);
    return speech.syllables.map(({ phones }) => squeezeOf(speech, usual, phones)).filter(Number.isFinite);
  });
  return {
    norms,
    deviation: Math.max(LEAST.deviation, deviation(stretches) || 0),
    longTail: Math.max(LEAST.longTail, quantile(stretches, 1 - TAIL_SHARE) || 0),
    shortTail: Math.max(LEAST.shortTail, quantile(squeezes, 1 - TAIL_SHARE) || 0),
  };
}

/** The usual length of each phone; 0 for pauses and noises. */
export function usualSecs(norms: DurationNorms, speech: Speech): number[] {
  return speech.phones.map(({ kind }, index) => {
    if (kind !== 'speech') return 0;
    const unit = timed(speech, index);
    return Math.exp(unit.logSec - lengthening(norms, unit)) - FLOOR_SEC;
  });
}

/** The log of some phones' usual length over their own; NaN where there are none. */
export function squeezeOf({ phones }: Speech, usual: readonly number[], { from, to }: Run): number {
  return to > from
    ? logLength(sum(usual.slice(from, to))) - logLength(phones[to - 1].end - phones[from].start)
    : NaN;
}

/** Phones that are far too long or too short, and runs of syllables that an aligner squeezed in. */
export function oddLengths({ longTail, shortTail }: Lengths, take: Take, usual: readonly number[]): Fault[] {
  const { speech } = take;
  const faults: Fault[] = [];
  const report = (phones: Run, tailsBeyondEven: number): void => {
    if (tailsBeyondEven <= LEAST_REPORTED_TAILS) return;
    const { start, end } = rangeOf(take, phones);
    const [given, suggested] = [end - start, sum(usual.slice(phones.from, phones.to))].map(formatMs);
    const suspicion = MOST_SUSPICION * sigmoid(LOG_ODDS_PER_TAIL * tailsBeyondEven);
    const labels = speech.phones.slice(phones.from, phones.to).map(({ label }) => label.trim());
    const reason = `${mention(labels.join(' '))} lasts ${given}, where about ${suggested} is usual in this corpus`;
    faults.push({ ...stretchFault(take, phones, { suggested, suspicion }, () => ({ reason })), given });
  };

  speech.phones.forEach(({ kind, start, end }, index) => {
    if (kind !== 'speech' || end <= start) return;
    const phones = { from: index, to: index + 1 };
    if (end - start < SHORTEST_PHONE_SEC) report(phones, 1);
    else if (end - start > usual[index] + LEAST_EXCESS_SEC)
      report(phones, -squeezeOf(speech, usual, phones) / longTail - EVEN_AT_TAILS.long);
  });
  const squeezeAt = (syllable: number): number =>
    squeezeOf(speech, usual, speech.syllables[syllable].phones) / shortTail - EVEN_AT_TAILS.short;
  for (let next = 0; next < speech.syllables.length;) {
    const { from } = speech.syllables[next].phones;
    let [to, worst] = [from, -Infinity];
    while (speech.syllables[next]?.phones.from === to && squeezeAt(next) > LEAST_REPORTED_TAILS) {
      worst = Math.max(worst, squeezeAt(next));
      to = speech.syllables[next++].phones.to;
    }
    if (to > from) report({ from, to }, worst);
    else next++;
  }
  return faults;
}
