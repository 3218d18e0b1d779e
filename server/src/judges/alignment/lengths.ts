import { sigmoid } from '../../base/numbers';
import { formatMs } from '../../base/units';
import type { Run } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import { type Fault, rangeOf, stretchFault } from './fault';
import { normOf, type Norms, squeezeOf, stretchOf, usualSec, usualSyllableSec } from './norms';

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

/** A fault this likely is taken for the cause of an odd length beside it. */
const LIKELY = 0.5;

/** Adds the odd lengths that no other fault explains. One that is explained makes its cause likelier instead. */
export function withLengths(norms: Norms, take: Take, others: readonly Fault[]): Fault[] {
  const faults = others.map((fault) => ({ ...fault }));
  const causes = faults
    .filter(({ suspicion }) => suspicion > LIKELY)
    .sort((a, b) => b.suspicion - a.suspicion);
  for (const odd of oddLengths(norms, take)) {
    const cause = causes.find(({ phones }) => phones.from <= odd.phones.to && odd.phones.from <= phones.to);
    if (cause) cause.suspicion = Math.max(cause.suspicion, odd.suspicion);
    else faults.push(odd);
  }
  return faults;
}

/** Phones that are far too long or too short, and runs of syllables that an aligner squeezed in. Needs no sound. */
function oddLengths(norms: Norms, take: Take): Fault[] {
  const { speech } = take;
  const faults: Fault[] = [];
  const report = (phones: Run, usual: number, tailsBeyondEven: number): void => {
    if (tailsBeyondEven <= LEAST_REPORTED_TAILS) return;
    const { start, end } = rangeOf(take, phones);
    const suspicion = MOST_SUSPICION * sigmoid(LOG_ODDS_PER_TAIL * tailsBeyondEven);
    const name = mention(
      speech.phones
        .slice(phones.from, phones.to)
        .map(({ label }) => label.trim())
        .join(' '),
    );
    const reason = `${name} lasts ${formatMs(end - start)}, where about ${formatMs(usual)} is usual in this corpus`;
    const fault = stretchFault(take, phones, { suggested: formatMs(usual), suspicion }, () => ({ reason }));
    faults.push({ ...fault, given: formatMs(end - start) });
  };

  speech.phones.forEach(({ kind, start, end }, index) => {
    if (kind !== 'speech' || end <= start) return;
    const norm = normOf(norms, speech, index);
    const phones = { from: index, to: index + 1 };
    if (end - start < SHORTEST_PHONE_SEC) report(phones, usualSec(norm), 1);
    else if (norm.count > 0 && end - start > usualSec(norm) + LEAST_EXCESS_SEC)
      report(phones, usualSec(norm), stretchOf(norms, speech, index) / norms.longTail - EVEN_AT_TAILS.long);
  });
  const squeezeAt = (syllable: number): number =>
    squeezeOf(norms, speech, syllable) / norms.shortTail - EVEN_AT_TAILS.short;
  for (let next = 0; next < speech.syllables.length;) {
    const { from } = speech.syllables[next].phones;
    let [to, usual, worst] = [from, 0, -Infinity];
    while (speech.syllables[next]?.phones.from === to && squeezeAt(next) > LEAST_REPORTED_TAILS) {
      usual += usualSyllableSec(norms, speech, next);
      worst = Math.max(worst, squeezeAt(next));
      to = speech.syllables[next++].phones.to;
    }
    if (to > from) report({ from, to }, usual, worst);
    else next++;
  }
  return faults;
}
