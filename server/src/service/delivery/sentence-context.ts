import traditional from '@pinyin-pro/data/traditional';
import { polyphonic } from 'pinyin-pro';
import type { Config } from '../../base/config';
import type { Annotation } from '../../corpus/annotation';
import { pairPhones } from '../../corpus/delivery/join';
import {
  MAX_SENTENCE_LENGTH,
  pairCharacters,
  readSentence,
  soundAlike,
} from '../../corpus/delivery/sentence';
import { SourceText } from '../../corpus/source-text';
import { memoise } from '../../prosody/memo';
import { readPinyin } from '../../languages/mandarin/pinyin';
import type { Finding } from '../../protocol/finding';
import { sentenceRules } from '../../rules/delivery';
import type { SentenceContext } from '../../rules/delivery/context';
import { runRules } from '../check/findings';

const readings = memoise((character): string[] => {
  const simplified = (traditional as Record<string, string>)[character] ?? character;
  const known = polyphonic(simplified, { type: 'array', toneType: 'num', v: true }).flat();
  return known.filter((reading) => /^[a-z]+\d$/.test(reading)).map((reading) => reading.replace('0', '5'));
});

/** True also where the dictionary cannot tell. */
function canRead(character: string, pinyin: string): boolean {
  const known = readings(character).flatMap((reading) => readPinyin(reading) ?? []);
  return known.length === 0 || known.some((reading) => soundAlike(pinyin, reading));
}

/** What the rules see of a sentence, with its phone file if it has one. Undefined if it is too long to check. */
export function sentenceContext(text: string, phones?: Annotation): SentenceContext | undefined {
  if (text.length > MAX_SENTENCE_LENGTH) return undefined;
  const sentence = readSentence(text);
  // A grid that cannot be read has its own findings.
  const isUsable = phones !== undefined && phones.grid.faults.every(({ isHarmless }) => isHarmless);
  return {
    sentence,
    spoken: pairCharacters(sentence, canRead),
    heard: isUsable ? pairPhones(sentence, phones) : [],
    phonesOf: ({ phones: { from, to } }) =>
      (phones?.speeches[0].phones.slice(from, to) ?? []).map(({ label }) => label).join(' '),
    readings,
    canRead,
  };
}

/** The findings go by `path`, and their lines count from the sentence's own. */
export function checkSentence(path: string, text: string, config: Config, phones?: Annotation): Finding[] {
  const context = sentenceContext(text, phones);
  if (!context) return [];
  const findings = runRules(sentenceRules, Object.assign(new SourceText(path, text), context, { config }));
  return findings.map((finding) => ({ ...finding, isInSentence: true }));
}
