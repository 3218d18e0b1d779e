import type { Pair, Sentence, Spoken, Token } from '../sentence';
import type { Syllable } from '../../../prosody/speech';

/** One sentence of a vendor's prosody text. Spans count from the start of its entry. */
export interface SentenceContext {
  readonly sentence: Sentence;
  readonly spoken: readonly Spoken[];
  /** Empty where the sentence has no `.interval` file. */
  readonly heard: readonly Pair<Token, Syllable>[];
  /** A syllable's phones as the `.interval` file writes them. */
  phonesOf(syllable: Syllable): string;
  /** The dictionary's pinyin for a character; empty if it has none. */
  readings(character: string): readonly string[];
  canRead(character: string, pinyin: string): boolean;
}
