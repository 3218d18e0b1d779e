// The features that speak for each of a syllable's five possible tones.
import { sum } from '../../base/numbers';
import { TONES } from '../../models/cdm/context';
import { NEUTRAL_TONE } from '../../languages/mandarin/pinyin';
import { countsAt, type ToneCounts } from './counts';
import type { Hearing } from './listener';
import { changingWord, sandhiTone } from './sandhi';
import type { SyllableText } from './text';

/** Features come in three blocks, by what they need. Any corpus has the first. */
export const [PHONE_FEATURES, CHARACTER_FEATURES, SOUND_FEATURES] = [13, 11, 2];
export const EVIDENCE_WIDTH = PHONE_FEATURES + CHARACTER_FEATURES + SOUND_FEATURES;

/** How many syllables' worth of belief a wider context lends to a narrower one. */
const SMOOTHING = 1;
/** The dictionary is never taken to be surer than this allows. */
const DICTIONARY_DOUBT = 0.01;
const UNIFORM = TONES.map(() => 1 / TONES.length);

export interface Evidence {
  /** EVIDENCE_WIDTH values for each tone; 0 in a block that the syllable lacks. */
  readonly features: Float32Array;
  readonly hasCharacter: boolean;
  readonly hasSound: boolean;
}

/** @param leftOut The group of files whose tones must not be counted. */
export function evidenceFor(
  text: readonly SyllableText[],
  index: number,
  counts: ToneCounts,
  leftOut: number,
  hearing?: Hearing,
): Evidence {
  const { keys, reading, lexical, endsRun } = text[index];
  const [own, after, before, ...ofCharacter] = keys.map((key) => countsAt(counts, key, leftOut));
  const startsRun = index === 0 || text[index - 1].endsRun;
  const changes = endsRun ? 0 : lexical[2] * text[index + 1].lexical[2];
  const bySyllable = smoothed(own, UNIFORM);
  const corpusOnSyllable = corpusOpinion(bySyllable, own, after, before);
  const corpusOnCharacter = reading && corpusOpinion(smoothed(ofCharacter[0], bySyllable), ...ofCharacter);
  const bySandhi = sandhiTone(text, index);
  const word = changingWord(text[index]);

  const features = new Float32Array(TONES.length * EVIDENCE_WIDTH);
  TONES.forEach((tone, at) => {
    const isNeutral = tone === NEUTRAL_TONE;
    const first = at * EVIDENCE_WIDTH;
    features[first + at] = 1;
    const surface = lexical[at] + (tone === 2 ? changes : tone === 3 ? -changes : 0);
    const ofPhones = [
      ...corpusOnSyllable(at),
      Math.log(lexical[at] + DICTIONARY_DOUBT),
      Math.log(surface + DICTIONARY_DOUBT),
      Number(isNeutral && startsRun),
      Number(isNeutral && endsRun),
    ];
    features.set(ofPhones, first + TONES.length);
    if (reading && corpusOnCharacter) {
      const holds = [
        reading.tones.includes(tone),
        tone === reading.likeliest,
        tone === bySandhi && !word,
        tone === bySandhi && !word && sandhiTone(text, index + 1) === 2,
        tone === bySandhi && word !== undefined,
        word?.changed.includes(tone) ?? false,
        isNeutral && text[index - 1]?.reading?.character === reading.character,
      ];
      features.set([...corpusOnCharacter(at), ...holds.map(Number)], first + PHONE_FEATURES);
    }
    if (hearing) {
      const heard = index * TONES.length + at;
      features.set([hearing.network[heard], hearing.cdm[heard]], first + PHONE_FEATURES + CHARACTER_FEATURES);
    }
  });
  return { features, hasCharacter: reading !== undefined, hasSound: hearing !== undefined };
}

/** For a tone: its log share, how telling it is that it never occurs, and what each neighbour changes. */
function corpusOpinion(
  shares: readonly number[],
  ...[own, after, before]: number[][]
): (at: number) => number[] {
  const [afterShares, beforeShares] = [smoothed(after, shares), smoothed(before, shares)];
  const logTotal = Math.log(1 + sum(own));
  return (at) => [
    Math.log(shares[at]),
    own[at] === 0 ? logTotal : 0,
    Math.log(afterShares[at] / shares[at]),
    Math.log(beforeShares[at] / shares[at]),
  ];
}

function smoothed(counts: readonly number[], prior: readonly number[]): number[] {
  const total = sum(counts) + SMOOTHING;
  return counts.map((count, at) => (count + SMOOTHING * prior[at]) / total);
}

/** The network's log probability of a tone. */
export function heardScore({ features }: Evidence, tone: number): number {
  return features[TONES.indexOf(tone) * EVIDENCE_WIDTH + PHONE_FEATURES + CHARACTER_FEATURES];
}
