import { soundAlike, type Token } from '../sentence';
import { readPinyin } from '../../../languages/mandarin/pinyin';
import { mention } from '../../../textgrid/spelling';
import { defineRule } from '../../../rules/rule';
import type { SentenceContext } from './context';
import { timesOf, unwrittenPhones } from './pinyin-characters-differ';
import { pinyinOf, replacePinyin } from './pinyin-edits';

export const pinyinPhonesDiffer = defineRule<SentenceContext>({
  id: 'pinyin-phones-differ',
  severity: 'warning',
  why: 'A syllable of a prosody text and its phones in the `.interval` file differ in initial, final or tone, or one of them is missing. Where the character shows that the pinyin is at fault, `pinyin-characters-differ` reports it instead.',
  fix: 'Offers to write the pinyin that the phones spell. It is never applied in bulk, as the phones may be the wrong side.',
  *check(context) {
    const { sentence, spoken, heard, canRead, phonesOf } = context;
    if (!sentence.pinyin) return;
    const explained = spoken.flatMap(({ characters, pinyin }) =>
      pinyin ? [] : unwrittenPhones(context, characters[0].text),
    );
    let before: Token | undefined;
    for (const [pinyin, said] of heard) {
      before = pinyin ?? before;
      if (!pinyin) {
        if (explained.includes(said)) continue;
        const place = before ? `after ${mention(before.text)}` : 'at the start';
        const message = `The phones have ${mention(phonesOf(said))} ${place}, which the text lacks`;
        yield { span: before ?? sentence.pinyin[0], message, ...timesOf(said) };
        continue;
      }
      const character = spoken.find((syllable) => syllable.pinyin === pinyin)?.characters.at(0)?.text;
      const written = readPinyin(pinyin.text);
      const isDoubted = character === undefined || !canRead(character, pinyin.text);
      if (!said) {
        if (character) yield { span: pinyin, message: `${mention(pinyin.text)} has no phones` };
      } else if (written?.tone) {
        const isAlike = soundAlike(pinyin.text, said);
        if (isAlike ? !said.tone || said.tone.value === written.tone : isDoubted) continue;
        const text = isAlike ? `${pinyin.text.replace(/\d$/, '')}${said.tone?.value}` : pinyinOf(said);
        yield {
          span: pinyin,
          message: `The pinyin is ${mention(pinyin.text)}, but the phones are ${mention(phonesOf(said))}`,
          ...timesOf(said),
          fixes: () => (text ? [{ ...replacePinyin(pinyin, text), isOffer: true }] : []),
        };
      }
    }
  },
});
