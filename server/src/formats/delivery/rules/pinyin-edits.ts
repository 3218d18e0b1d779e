import { insert, replace } from '../../../base/span';
import type { Sentence, Token } from '../sentence';
import { spell, withoutErhua } from '../../../languages/mandarin/pinyin';
import type { Syllable } from '../../../prosody/speech';
import { SYLLABLES } from '../../../languages/mandarin/syllables';
import type { Fix } from '../../../rules/rule';

/** Pinyin's own spelling of each initial and final, as `spell` gives them. */
const SPELLINGS = new Map(
  [...SYLLABLES].toReversed().map((syllable) => {
    const [, initial = '', final] = /^([zcs]h|[^aeiouv])?(.*)$/.exec(syllable) ?? [];
    return [Object.values(spell(initial, final)).join(' '), syllable];
  }),
);

/** The pinyin of a syllable of phones, if it has one. */
export function pinyinOf({ initial, final, tone }: Syllable): string | undefined {
  const plain = initial !== '' && final === 'er' ? 'e' : withoutErhua(final);
  const letters = SPELLINGS.get(`${initial} ${plain}`);
  return letters && `${letters}${plain === final ? '' : 'r'}${tone?.value ?? ''}`;
}

export function replacePinyin(token: Token, text: string): Fix {
  return { title: `Change the pinyin to ${text}`, isSafe: false, edits: [replace(token, text)] };
}

/** Adds a syllable after `before`, or at the start of the line. */
export function addPinyin({ pinyin = [] }: Sentence, before: Token | undefined, text: string): Fix {
  const edit = before ? insert(before.end, ` ${text}`) : insert(pinyin[0].start, `${text} `);
  return { title: `Add the pinyin ${text}`, isSafe: false, edits: [edit] };
}

export function removePinyin({ pinyin = [] }: Sentence, token: Token): Fix {
  const index = pinyin.indexOf(token);
  const span =
    index > 0
      ? { start: pinyin[index - 1].end, end: token.end }
      : { start: token.start, end: pinyin.at(1)?.start ?? token.end };
  return { title: `Remove the pinyin ${token.text}`, isSafe: false, edits: [replace(span, '')] };
}
