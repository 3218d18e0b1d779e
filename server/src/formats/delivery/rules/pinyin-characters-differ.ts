import { soundAlike, type Token } from '../sentence';
import type { Syllable } from '../../../prosody/speech';
import { mention } from '../../../textgrid/spelling';
import { isSyllable } from '../../../languages/mandarin/syllables';
import { defineRule, type Problem } from '../../../rules/rule';
import type { SentenceContext } from './context';
import { addPinyin, pinyinOf, removePinyin, replacePinyin } from './pinyin-edits';

export const pinyinCharactersDiffer = defineRule<SentenceContext>({
  id: 'pinyin-characters-differ',
  severity: 'warning',
  why: 'In a prosody text, a character has no pinyin, a syllable has no character, or the pinyin is no reading of its character. Erhua (这儿 as `zher4`) is one syllable. A reading that the dictionary lacks but the phones confirm is only `info`.',
  fix: 'Adds, removes or changes the pinyin, where the phones show what was said. Unsafe.',
  *check(context) {
    const { sentence, spoken, heard } = context;
    if (!sentence.pinyin) {
      yield { span: sentence.id, message: `${sentence.id.text} has no line of pinyin after its sentence` };
      return;
    }
    let before: Token | undefined;
    for (const { characters, pinyin } of spoken) {
      const character = characters.at(0);
      const phones = heard.find(([token]) => token === pinyin)?.[1];
      if (character && !pinyin) yield withoutPinyin(context, character, before);
      else if (pinyin && !character) {
        const isSpoken = heard.length === 0 || phones !== undefined;
        yield {
          span: pinyin,
          message: `${mention(pinyin.text)} has no character${isSpoken ? '' : ' and no phones'}`,
          ...timesOf(phones),
          fixes: () => [{ ...removePinyin(sentence, pinyin), isOffer: isSpoken }],
        };
      } else if (character && pinyin) yield* misread(context, character, pinyin, phones);
      before = pinyin ?? before;
    }
  },
});

function withoutPinyin(context: SentenceContext, character: Token, before: Token | undefined): Problem {
  const said = unwrittenPhones(context, character.text);
  const text = said && pinyinOf(said);
  return {
    span: character,
    message: `${mention(character.text)} has no pinyin${said ? `, but the phones have ${mention(context.phonesOf(said))}` : ''}`,
    ...timesOf(said),
    fixes: () => (text ? [addPinyin(context.sentence, before, text)] : []),
  };
}

/** Phones without pinyin that are a reading of this character. */
export function unwrittenPhones(
  { heard, canRead }: SentenceContext,
  character: string,
): Syllable | undefined {
  return heard.find(([token, said]) => !token && canRead(character, pinyinOf(said) ?? ''))?.[1];
}

function* misread(
  { canRead, readings }: SentenceContext,
  character: Token,
  pinyin: Token,
  phones: Syllable | undefined,
): Generator<Problem> {
  if (!/\p{Script=Han}/u.test(character.text)) return;
  const isPinyin = /^[a-zü:]+[0-5]$/.test(pinyin.text) && isSyllable(pinyin.text.slice(0, -1));
  if (isPinyin && canRead(character.text, pinyin.text)) return;
  const said = phones && pinyinOf(phones);
  const isConfirmed = isPinyin && phones !== undefined && soundAlike(pinyin.text, phones);
  const known = readings(character.text).join(', ');
  yield {
    span: pinyin,
    severity: isConfirmed ? 'info' : undefined,
    message: isPinyin
      ? `${mention(pinyin.text)} is no reading of ${character.text}, which the dictionary reads as ${known}`
      : `${mention(pinyin.text)}, for ${character.text}, is no pinyin syllable with a tone`,
    ...timesOf(phones),
    related: [{ span: character, message: 'Its character' }],
    fixes: () => (said && !isConfirmed ? [replacePinyin(pinyin, said)] : []),
  };
}

export function timesOf(syllable: Syllable | undefined): { start?: number; end?: number } {
  return { start: syllable?.start, end: syllable?.end };
}
