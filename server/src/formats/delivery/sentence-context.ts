import traditional from '@pinyin-pro/data/traditional';
import { polyphonic } from 'pinyin-pro';
import { pairPhones } from './join';
import { MAX_SENTENCE_LENGTH, pairCharacters, readSentence, soundAlike } from './sentence';
import { memoise } from '../../prosody/memo';
import { readPinyin } from '../../languages/mandarin/pinyin';
import { countOf } from '../../base/units';
import type { Rule } from '../../rules/rule';
import type { OwnGrid } from '../format';
import { prosodyLine, sentenceRules } from './rules';
import type { SentenceContext } from './rules/context';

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

export function rulesFor(text: string, phones?: OwnGrid): Rule<unknown>[] {
  if (text.length > MAX_SENTENCE_LENGTH) {
    const message = `This sentence has more than ${countOf(MAX_SENTENCE_LENGTH, 'character')}, the limit`;
    return [{ ...prosodyLine, check: () => [{ span: { start: 0, end: text.search(/\S\s/) + 1 }, message }] }];
  }
  const context = sentenceContext(text, phones);
  return sentenceRules.map((rule) => ({ ...rule, check: () => rule.check(context) }));
}

function sentenceContext(text: string, phones?: OwnGrid): SentenceContext {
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
