import { endsRun } from '../../prosody/phrases';
import type { Speech } from '../../prosody/speech';
import { toneTitle } from '../general';
import type { ToneCues, Lexicon, ToneText } from '../lexicon';
import { readCharacters } from './characters';
import { NEUTRAL_TONE } from './pinyin';
import { pronounce } from './pronounce';
import {
  changingWord,
  detectConvention,
  allowedTones,
  fitsCharacter,
  sandhiTone,
  type SyllableText,
} from './sandhi';
import { segment } from './segmentation';
import { simplified } from './simplified';
import { spellingOf } from './spelling';
import { MANDARIN_TONES } from './tones';
import { lexicalTones } from './word-list';

const ONSETS = [/^$/, /^[mnlr]$/, /^([bdgjz]|zh)$/, /^([ptkqc]|ch)$/, /^([fshx]|sh)$/];
/** The dictionary is never taken to be surer than this allows. */
const DICTIONARY_DOUBT = 0.01;

export const mandarinLexicon: Lexicon = {
  lookUp,
  pronounce,
  conventionOf: detectConvention,
  segmenter: { standardise: simplified, segment },
};

function lookUp(speech: Speech): ToneText {
  const { syllables } = speech;
  const spellings = syllables.map(spellingOf);
  const readings = readCharacters(
    syllables.map(({ text }) => text),
    spellings,
  );
  const text = lexicalTones(spellings).map((lexical, index) => ({
    spelling: spellings[index],
    reading: readings[index],
    lexical,
    startsRun: index === 0 || endsRun(syllables, index - 1),
    endsRun: endsRun(syllables, index),
  }));
  return {
    spellings,
    morphemes: readings.map((reading) => reading?.character),
    onsets: syllables.map(({ initial }) => ONSETS.findIndex((pattern) => pattern.test(initial))),
    cues: { syllables: wordListCues(text), morphemes: dictionaryCues(text) },
    alsoRight: (index, convention) => allowedTones(speech, text, index, convention),
    rulesOut: (index) => !fitsCharacter(speech, text, index),
    // Where a weak tone 4 ends and the neutral tone begins is a matter of convention (Hu and Chu, 3.2.2). A half
    // third tone is as low and short as a neutral one, as in 朋友.
    isUndecidable: (index, other) =>
      syllables[index].tone?.value === NEUTRAL_TONE && (other === 3 || other === 4) && !text[index].startsRun,
    reasonFor: (index, given, suggested) =>
      reasonFor(text, index, [...syllables[index].text][0], given, suggested),
  };
}

function wordListCues(text: readonly SyllableText[]): ToneCues {
  const sandhiShare = (index: number): number =>
    text[index].endsRun ? 0 : text[index].lexical[2] * text[index + 1].lexical[2];
  return {
    citation: (index, tone) => Math.log(text[index].lexical[tone - 1] + DICTIONARY_DOUBT),
    surface(index, tone) {
      const moved = tone === 2 ? sandhiShare(index) : tone === 3 ? -sandhiShare(index) : 0;
      return Math.log(text[index].lexical[tone - 1] + moved + DICTIONARY_DOUBT);
    },
    neutralFirst: (index, tone) => tone === NEUTRAL_TONE && text[index].startsRun,
    neutralLast: (index, tone) => tone === NEUTRAL_TONE && text[index].endsRun,
  };
}

function dictionaryCues(text: readonly SyllableText[]): ToneCues {
  const changed = text.map((_syllable, index) => sandhiTone(text, index));
  const words = text.map(changingWord);
  return {
    listed: (index, tone) => text[index].reading?.tones.includes(tone) ?? false,
    inThisWord: (index, tone) => tone === text[index].reading?.likeliest,
    thirdToneSandhi: (index, tone) => tone === changed[index] && !words[index],
    chainedSandhi: (index, tone) => tone === changed[index] && !words[index] && changed[index + 1] === 2,
    yiBuSandhi: (index, tone) => tone === changed[index] && words[index] !== undefined,
    yiBuVariant: (index, tone) => words[index]?.changed.includes(tone) ?? false,
    reduplicated: (index, tone) =>
      tone === NEUTRAL_TONE && text[index - 1]?.reading?.character === text[index].reading?.character,
  };
}

function reasonFor(
  text: readonly SyllableText[],
  index: number,
  character: string,
  given: number,
  suggested: number,
): string | undefined {
  const { reading, lexical } = text[index];
  const titleOf = (tone: number): string => toneTitle(String(tone), MANDARIN_TONES);
  if (!reading) {
    const isLikelier = lexical[suggested - 1] > lexical[given - 1];
    return isLikelier
      ? `the words that these syllables can spell mostly have ${titleOf(suggested)}`
      : undefined;
  }
  if (sandhiTone(text, index) === suggested) return `sandhi gives ${character} ${titleOf(suggested)} here`;
  if (!reading.tones.includes(given))
    return `the dictionary gives ${character} ${reading.tones.map(titleOf).join(' or ')}`;
  return reading.likeliest === suggested ? `${character} has ${titleOf(suggested)} in this word` : undefined;
}
