import type { Span } from '../base/span';
import type { Manner } from './manner';

/** What Intona knows of a language. One without a folder of its own gets `generalLanguage`. */
export interface Language {
  /** As `intona.json` names it. Each language of a corpus has models of its own. */
  readonly id: string;
  /** Undefined for a language without lexical tones. */
  readonly tones?: ToneSystem;
  /** Present where each character of the script is a syllable. */
  readonly script?: SyllabicScript;
  /** The lowest break level that ends a phrase, where the language's corpora have a scale of their own. */
  readonly phraseBreakLevel?: number;
  /** The phone set of a tier, from a sample of its speech labels. */
  phoneSetOf(labels: readonly string[]): PhoneSet;
}

/** A language that can be told from a corpus's labels. */
export interface KnownLanguage extends Language {
  /** The positive evidence that a grid gives, in a few words: "toned pinyin". */
  evidenceIn(labels: SpokenLabels): string | undefined;
  /** Its evidence does not arise by chance, so it holds even among many grids of other languages. */
  readonly isUnmistakable?: boolean;
  /** Whether a grid without such evidence could still be in this language. */
  allows(labels: SpokenLabels): boolean;
}

/** Labels of one speaker in one grid, without pauses and noises. */
export interface SpokenLabels {
  readonly words: readonly string[];
  readonly syllables: readonly string[];
  readonly phones: readonly string[];
}

/** A toneless syllable, as its onset and its rhyme. */
export interface Spelling {
  readonly initial: string;
  readonly final: string;
}

export interface SyllabicScript {
  /** Reads one syllable of the script's romanisation; null for any other text. */
  readRomanised(text: string): Spelling | null;
}

export interface PhoneSet {
  classOf(label: string): PhoneClass;
  /** How many of the consonants between two nuclei close the first syllable. */
  codaLength(consonants: readonly string[]): number;
  spell(onset: readonly string[], nucleus: string, coda: readonly string[]): Spelling;
}

export interface PhoneClass {
  /** The label without tone or stress. */
  readonly base: string;
  readonly isNucleus: boolean;
  readonly manner: Manner;
}

export interface ToneInventory {
  /** As users read them: "3", "˧˥", "acute". Models number them from 1, in this order. */
  readonly names: readonly string[];
  /** Tones that affect their neighbours alike, such as those that end high, by number. 0 is no tone. */
  readonly classes: readonly (readonly number[])[];
}

export interface ToneSystem extends ToneInventory {
  readonly notation: ToneNotation;
  /** The tone of weak syllables, if there is one. */
  readonly neutral?: string;
  /** False where the marks were only found in the labels: they count as tones if F0 bears them out. */
  readonly isCertain: boolean;
}

/** How labels write tones. */
export interface ToneNotation {
  /** The name of the tone that one syllable's label marks. */
  read(label: string): string | undefined;
  /** The tone of a label without a mark, on a tier that has this marked label; undefined if it is just unlabelled. */
  unmarked(example: string): string | undefined;
  strip(label: string): string;
  /** One syllable's label with another tone. The other labels of its tier show how that is written. */
  write(label: string, tone: string, tierLabels: readonly string[]): string;
  /** The part of a word's label that spells each of its syllables; undefined if there are not `count`. */
  split(label: string, count: number): Span[] | undefined;
}
