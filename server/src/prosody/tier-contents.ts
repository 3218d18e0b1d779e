import { firstWhere, mean } from '../base/numbers';
import { breakLevel, readWritten } from './labels';
import { detectPhoneSet } from '../languages';
import { SYMBOLS } from '../languages/phone-sets';
import type { TierData } from '../textgrid/grid';
import { PERSON_WORD } from './speaker-names';
import type { Role } from './tier-names';
import type { TierSample } from './tier-sample';

/** The tiers whose roles are settled so far. */
type Known = (role: Role) => TierSample | undefined;
type Test = (sample: TierSample, known: Known) => boolean;

export const TOBI_TONE = /^(?:[!^]?[HLX]?(?:\+[!^]?[HL])?\*|%[Hr]$|[!^]?[HLX][-%]|HiF0$|[<>]$)/;
const BREAK_INDEX = /^#?[0-4][-prt?]?$/;
/** One symbol or, as phone sets in plain letters have it, a few vowels or a few consonants: `aa`, `ky`, `sch`. */
const ONE_SOUND = /^(?:.|[aeiouy]{2,3}|[b-df-hj-np-tv-z]{2,3})$/i;
const LONGEST_PHONE_SEC = 0.16;
const LONGEST_PHRASE_SEC = 3;
const WORD_SEC = { shortest: 0.07, longest: 0.9 };

const lettersOf = (label: string): string => label.replace(/[\s.'"ˈˌ-]/g, '');

const holdsPhones: Test = (sample) => {
  if (sample.labels.length < 3 || sample.isChinese || sample.isPinyin) return false;
  // A tier of chosen segments, such as vowels, has gaps between them.
  if (sample.shareAbutting < 0.5) return false;
  if (detectPhoneSet(sample.labels) !== SYMBOLS) return sample.medianSec < 3 * LONGEST_PHONE_SEC;
  const vowelShare = sample.share((label) => SYMBOLS.classOf(label).isNucleus);
  return (
    sample.medianSec < LONGEST_PHONE_SEC &&
    sample.share((label) => ONE_SOUND.test(label.replace(/[\p{M}\p{Lm}:~]/gu, ''))) >= 0.7 &&
    sample.share((label) => /\d/.test(label)) < 0.3 &&
    vowelShare >= 0.25 &&
    vowelShare <= 0.7
  );
};

/** Outside Mandarin, a syllable's label spells the phones under it, of which one is a vowel. */
const holdsSyllables: Test = (sample, known) => {
  if (sample.isPinyin) return true;
  const phones = known('phones');
  if (!phones || sample.items.length < 3) return false;
  const { classOf } = detectPhoneSet(phones.labels);
  const { starts, ends, labels } = phones.tier;
  const after = (time: number): number => firstWhere(labels.length, (i) => (starts[i] + ends[i]) / 2 >= time);
  const spelled = sample.items.filter((item) => {
    const inside = labels.slice(after(sample.tier.starts[item]), after(sample.tier.ends[item]));
    const nuclei = inside.filter((label) => classOf(label).isNucleus);
    return nuclei.length === 1 && lettersOf(inside.join('')) === lettersOf(sample.tier.labels[item]);
  });
  return spelled.length >= 0.8 * sample.items.length;
};

const holdsWords: Test = (sample, known) => {
  const smaller = known('phones') ?? known('syllables');
  // Codes on the vowels alone look like words too, but leave the consonants out.
  if (smaller && (sample.shareEndingWith(smaller.tier) < 0.7 || smaller.shareWithin(sample.tier) < 0.7))
    return false;
  if (sample.isChinese)
    return !sample.isCharacters && sample.share((label) => readWritten(label).hanCount <= 5) >= 0.75;
  const { labels, medianSec } = sample;
  return (
    labels.length >= 2 &&
    medianSec >= WORD_SEC.shortest &&
    medianSec <= WORD_SEC.longest &&
    sample.share((label) => /^[\p{L}\p{M}'’~-]+$/u.test(readWritten(label).text)) >= 0.8 &&
    sample.share((label) => label.length >= 3) >= 0.3 &&
    new Set(labels).size > 0.4 * labels.length
  );
};

/** Prosodic phrases end within running speech too. A transcript is cut at pauses or sentences. */
const holdsPhrases: Test = (sample, known) =>
  holdsWordGroups(sample, known) &&
  sample.items.length >= 2 &&
  (sample.isChinese || (sample.shareAbutting >= 0.3 && sample.medianSec < LONGEST_PHRASE_SEC)) &&
  sample.share((label) => /[.?!。？！]\s*$/.test(label)) < 1;

export const holdsTranscript: Test = (sample, known) =>
  (known('words') ?? known('characters')) ? holdsWordGroups(sample, known) : sample.isRunningText;

const holdsWordGroups: Test = (sample, known) => {
  const words = known('words') ?? known('characters');
  if (!words || sample.shareEndingWith(words.tier) < 0.9 || sample.medianSec < 1.5 * words.medianSec)
    return false;
  return sample.isChinese || sample.share((label) => /\p{L} \p{L}/u.test(label)) >= 0.6;
};

/** Ratings, counts and PoLaR's levels are digits too. Breaks sit on the ends of units, and are highest where speech stops. */
const holdsBreaks: Test = (sample, known) => {
  const units = known('syllables') ?? known('phones') ?? known('words') ?? known('characters');
  if (!units || sample.share((label) => BREAK_INDEX.test(label.trim())) < 0.9) return false;
  const levels = sample.labels.map(breakLevel);
  const areCounted = levels.length > 2 && levels.every((level, at) => level === at + 1);
  if (areCounted || sample.shareEndingWith(units.tier) < 0.6) return false;
  // ToBI's `1p` and `2p` are hesitations.
  const [stopping, running] = [true, false].map((isStop) =>
    levels.filter(
      (_, at) =>
        !sample.labels[at].endsWith('p') && units.stopsAt(sample.tier.ends[sample.items[at]]) === isStop,
    ),
  );
  return mean(stopping) >= (running.length > 0 ? Math.max(2, mean(running) + 1) : 3);
};

/** In ToBI or any of its kin: `L+H*`, `L*H`, `^[H*]`, `(*)`, `%L`, `0%`. */
const holdsTones = (sample: TierSample): boolean =>
  sample.share(
    (label) =>
      TOBI_TONE.test(label.trim()) || /^(?:[HLM\P{L}]*\*[HLM\P{L}]*|0?%[L0]?)$/u.test(label.slice(0, 20)),
  ) >= 0.7 &&
  (sample.tier.kind === 'point' || sample.labels.some((label) => /[HL]/.test(label)));

const holdsProminence: Test = (sample) =>
  sample.share((label) => /^[SW0]$/.test(label)) >= 0.9 &&
  ['S', '0'].every((label) => sample.labels.includes(label));

/** A diariser's `SPEAKER_00`, or a few recurring names on a tier such as `participant`, which may hold that person's words too. */
const holdsSpeakers: Test = (sample) => {
  const nameCount = new Set(sample.labels).size;
  if (nameCount < 2) return false;
  const isNamed = /^(?:participants?|talkers?|who|diari[sz]ation)$/i.test(sample.tier.name.trim());
  return (
    sample.share((label) => PERSON_WORD.test(label.replace(/[-_ ]?\d+$/, '')) && /\d$/.test(label)) === 1 ||
    (isNamed && 2 * nameCount <= sample.labels.length)
  );
};

/** What a tier of each role looks like, in the order of asking: later tests lean on earlier answers. */
export const CONTENT_TESTS: readonly { role: Role; kind?: 'interval' | 'point'; holds: Test }[] = [
  { role: 'speaker', kind: 'interval', holds: holdsSpeakers },
  { role: 'prominence', kind: 'interval', holds: holdsProminence },
  { role: 'phones', kind: 'interval', holds: holdsPhones },
  { role: 'syllables', kind: 'interval', holds: holdsSyllables },
  { role: 'characters', kind: 'interval', holds: (sample) => sample.isCharacters },
  { role: 'words', kind: 'interval', holds: holdsWords },
  { role: 'phrases', kind: 'interval', holds: holdsPhrases },
  {
    role: 'tones',
    holds: (sample) => sample.share((label) => label.includes('*')) >= 0.3 && holdsTones(sample),
  },
  {
    role: 'tones',
    kind: 'point',
    holds: (sample) => sample.share((label) => /[HL][-%]|%[HL]/.test(label)) >= 0.5 && holdsTones(sample),
  },
  { role: 'breaks', kind: 'point', holds: holdsBreaks },
];

/** Whether a tier could have the role that a part of its name suggests. */
export function isPlausible(role: Role, sample: TierSample): boolean {
  if (role === 'phones')
    return sample.medianSec < LONGEST_PHONE_SEC && sample.share((label) => label.length <= 4) >= 0.9;
  if (role === 'words' || role === 'syllables')
    return sample.medianSec <= WORD_SEC.longest && new Set(sample.labels).size > 0.3 * sample.labels.length;
  if (role === 'phrases') return sample.medianSec > WORD_SEC.longest / 2;
  return role === 'transcript' && sample.isRunningText;
}

/** Whether a tier holds something else than its name says. Most names are believed without a sample. */
export function isMisnamed(role: Role, { kind, labels }: TierData, sampleOf: () => TierSample): boolean {
  // `tones` may hold lexical tones, and `accent` strong and weak syllables.
  if (role === 'tones') {
    const mark = kind === 'point' ? /[*%-]/ : /[HL][*%-]/;
    const sampled = sampleOf().labels;
    return sampled.length > 0 ? !sampled.some((label) => mark.test(label)) : kind !== 'point';
  }
  if (kind === 'point') return role !== 'breaks' && role !== 'prominence';
  // SPPAS's `IPUs` only numbers the utterances, and its `Phones` spells each out.
  if (role === 'phrases') return labels.some((label) => /^ipu_\d+$/.test(label)) && !sampleOf().isRunningText;
  if (role === 'phones')
    return (
      labels.some(isLong) && sampleOf().share(isLong) > 0.5 && sampleOf().medianSec > 2 * LONGEST_PHONE_SEC
    );
  if (role !== 'words') return false;
  // EMU's `Word` has only content and function words' classes.
  if (labels.every((label) => /^[CF]?$/.test(label))) return labels.filter(Boolean).length > 2;
  // EasyAlign's `ortho` and SPPAS's `Tokens` hold utterances.
  if (!labels.some((label) => /\s/.test(label))) return false;
  const sample = sampleOf();
  if (sample.isChinese) return false;
  const isLongText = sample.medianSec > WORD_SEC.longest && sample.isRunningText;
  return isLongText || sample.share((label) => label.trim().split(/\s+/, 3).length > 2) > 0.8;
}

const isLong = (label: string): boolean => label.length > 8;
