import { pinyin } from 'pinyin-pro';
import { readWritten } from '../../prosody/labels';
import { NEUTRAL_TONE, readPinyin, splitTone } from './pinyin';
import { simplified } from './simplified';
import { isSyllable } from './syllables';

/** `zhuangr1`, with its tone mark apart. */
const LONGEST_SYLLABLE = 9;

/** Each word's initials and toned finals, from characters or pinyin. A character's reading depends on its neighbours. */
export function pronounce(words: readonly string[]): (string[] | undefined)[] {
  const texts = words.map((word) => [...readWritten(word).text]);
  const readings = pinyin(texts.flat().map(simplified).join(''), {
    type: 'array',
    toneType: 'num',
    toneSandhi: false,
  });
  let next = 0;
  return texts.map((characters) => {
    const spelt = characters.map((character) => {
      const reading = readings[next++];
      return /\p{Script=Han}/u.test(character) ? reading : character;
    });
    const syllables = splitPinyin(spelt.join('').toLowerCase());
    const isToned = syllables?.some((syllable) => splitTone(syllable).tone > 0);
    return syllables?.flatMap((syllable) => {
      const { initial = '', final = splitTone(syllable).letters, tone = 0 } = readPinyin(syllable) ?? {};
      return [initial, final + (tone || (isToned ? NEUTRAL_TONE : ''))].filter(Boolean);
    });
  });
}

/** Takes the longest syllable that leaves no vowel to start the next, as pinyin's apostrophe would stand there. */
function splitPinyin(word: string): string[] | undefined {
  const syllables: string[] = [];
  for (let rest of word.normalize('NFC').split(/['’-]|(?<=\d)/)) {
    while (rest !== '') {
      let length = Math.min(LONGEST_SYLLABLE, rest.length);
      const endsSyllable = (at: number): boolean =>
        isSyllable(splitTone(rest.slice(0, at)).letters) &&
        !/^[aeiouv\d]/.test(rest.slice(at).normalize('NFD'));
      while (length > 0 && !endsSyllable(length)) length--;
      if (length === 0) return undefined;
      syllables.push(rest.slice(0, length));
      rest = rest.slice(length);
    }
  }
  return syllables.length > 0 ? syllables : undefined;
}
