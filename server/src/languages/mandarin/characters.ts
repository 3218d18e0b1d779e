import { pinyin, polyphonic } from 'pinyin-pro';
import { memoise } from '../../prosody/memo';
import { NEUTRAL_TONE, splitTone } from './pinyin';
import { simplified } from './simplified';
import { respell } from './spelling';

const FIRST_CHARACTER = /^\p{Script=Han}/u;
/** Stands for a syllable without a character, so that no word is found across it. */
const BLANK = '_';

/** What the dictionary says of a syllable's character. */
export interface Reading {
  /** In simplified form. */
  readonly character: string;
  /** Its citation tones, among the readings that have the syllable's initial and final. */
  readonly tones: readonly number[];
  /** The one of them that it has in this word. */
  readonly likeliest: number;
}

/** Erhua is one syllable for two characters, and has the first one's tone. */
const characterOf = memoise((text) => simplified(FIRST_CHARACTER.exec(text)?.[0] ?? BLANK));

const readingsOf = memoise((character) =>
  polyphonic(character, { type: 'array', toneType: 'num' })
    .flat()
    .map((reading) => parse(reading)),
);

const parse = memoise((reading) => {
  const { letters, tone } = splitTone(reading);
  return { spelling: respell(letters), tone: tone || NEUTRAL_TONE };
});

/** Undefined where a syllable has no character, or one that is never read with its initial and final. */
export function readCharacters(
  texts: readonly string[],
  spellings: readonly string[],
): (Reading | undefined)[] {
  const characters = texts.map(characterOf);
  if (characters.every((character) => character === BLANK)) return texts.map(() => undefined);
  const inContext = pinyin(characters.join(''), { type: 'array', toneSandhi: false });
  return characters.map((character, index) => {
    const fitting = [parse(inContext[index]), ...readingsOf(character)].filter(
      ({ spelling }) => spelling === spellings[index],
    );
    if (character === BLANK || fitting.length === 0) return undefined;
    return { character, tones: [...new Set(fitting.map(({ tone }) => tone))], likeliest: fitting[0].tone };
  });
}
