// What a language's dictionaries say about its words: their tones, and their phones.
import type { Config } from '../base/config';
import type { Run, Speech } from '../prosody/speech';

/** Whether tones are written before or after sandhi. Undefined where that is not known. */
export type Convention = Config['toneConvention'];

export interface Lexicon {
  lookUp(speech: Speech): ToneText;
  /** The phones of each word of an utterance; undefined for a word that it cannot read. */
  pronounce?(words: readonly string[]): (string[] | undefined)[];
  /** For a language with sandhi. */
  conventionOf?(speeches: readonly Speech[]): Convention;
  /** For a script without spaces, whose words the dictionary finds. */
  readonly segmenter?: {
    /** A syllable's characters as the dictionary writes them. */
    standardise(text: string): string;
    /** @param isCutAfter Whether punctuation keeps a word from going on. */
    segment(characters: readonly string[], isCutAfter: (index: number) => boolean): Segmentation;
  };
}

export interface Entry {
  /** A hash of the part of speech, and of its first letter alone: all nouns, all verbs and so on. */
  readonly tag: number;
  readonly family: number;
  readonly logProbability: number;
}

export interface Segmentation {
  readonly words: readonly (Run & { readonly entry: Entry })[];
  /** After each syllable, the log odds that a word ends there. */
  readonly edgeLogOdds: readonly number[];
  /** Every word that could be read, by its first syllable and then its length less one. */
  readonly candidates: readonly (readonly (Entry | undefined)[])[];
}

/** Tones are numbered from 1. Only `alsoRight`, `rulesOut` and `isUndecidable` read a syllable's label. */
export interface ToneText {
  /** Each syllable without its tone. */
  readonly spellings: readonly string[];
  /** What each is a part of: its character, or its place in its toneless word. */
  readonly morphemes: readonly (string | undefined)[];
  /** How each onset disturbs F0: 0 none, 1 a sonorant, 2 a voiced or unaspirated obstruent, 3 another stop, 4 a fricative. */
  readonly onsets: readonly number[];
  /** What speaks for a tone, from the toneless syllables alone and from their morphemes. */
  readonly cues?: { readonly syllables: ToneCues; readonly morphemes: ToneCues };
  /** The tones that a syllable may be heard or looked up with while its label is still right. */
  alsoRight?(index: number, convention: Convention): number[];
  /** Whether no reading, sandhi or weakening gives a syllable the tone of its label. */
  rulesOut?(index: number): boolean;
  /** Whether labellers choose between a syllable's tone and this one by convention. */
  isUndecidable?(index: number, other: number): boolean;
  /** Why the words favour another tone than the given one, if they do. */
  reasonFor?(index: number, given: number, suggested: number): string | undefined;
}

export type ToneCues = Readonly<Record<string, (index: number, tone: number) => number | boolean>>;
