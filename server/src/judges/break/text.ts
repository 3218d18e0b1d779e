// What is written in a take, whatever its breaks. Nothing here reads a break, or a tier whose edges are the breaks.
import { hashText } from '../../base/random';
import type { Segmentation } from '../../languages/lexicon';
import { lexiconOf } from '../../languages/lexicons';
import type { Run, Speech } from '../../prosody/speech';

/** A word of the dictionary or of the words tier, as a run of syllables. */
export interface LexicalWord extends Run {
  readonly text: string;
  readonly hash: number;
  /** Its part of speech, and a coarser one. Without a dictionary, its ending stands in. */
  readonly tag: number;
  readonly family: number;
}

export interface Text extends Partial<Omit<Segmentation, 'words'>> {
  /** Each syllable's characters; empty where the script has spaces. */
  readonly characters: readonly string[];
  /** Each syllable's word. Where no words are known, each syllable is one. */
  readonly words: readonly LexicalWord[];
  readonly hasWords: boolean;
}

/** @param mayReadWords False where the words tier is itself the break labelling. */
export function textOf(speech: Speech, mayReadWords: boolean): Text {
  const { syllables, language } = speech;
  const { segmenter } = lexiconOf(language.id);
  const characters = syllables.map(({ text }) => segmenter?.standardise(text) ?? '');
  const isCutAfter = (index: number): boolean => syllables[index].punctuation !== '';
  if (segmenter && 2 * characters.filter(Boolean).length > syllables.length)
    return segmentedText(speech, characters, segmenter.segment(characters, isCutAfter));
  const hasWords = mayReadWords && !segmenter && syllables.some(({ word }) => word >= 0);
  const words: LexicalWord[] = [];
  for (let from = 0; from < syllables.length; from = words.length) {
    const { word, initial, final } = syllables[from];
    const written = hasWords ? speech.words[word] : undefined;
    const text = written?.text.toLowerCase() ?? initial + final;
    const lexical = {
      from,
      to: Math.max(from + 1, written?.syllables.to ?? 0),
      text,
      hash: hashText(text) | 0,
      tag: hashText(text.length <= 4 ? text : text.slice(-3)) | 0,
      family: Math.min(5, text.length),
    };
    while (words.length < lexical.to) words.push(lexical);
  }
  return { characters, words, hasWords };
}

function segmentedText(
  { syllables }: Speech,
  characters: readonly string[],
  { words, ...odds }: Segmentation,
): Text {
  const bySyllable = words.flatMap(({ from, to, entry: { tag, family } }) => {
    const hash = hashText(characters.slice(from, to).join('')) | 0;
    const text = syllables
      .slice(from, to)
      .map((syllable) => syllable.text)
      .join('');
    return new Array<LexicalWord>(to - from).fill({ from, to, text, hash, tag, family });
  });
  return { ...odds, characters, words: bySyllable, hasWords: true };
}
