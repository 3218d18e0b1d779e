import type { Profile } from '../base/config';
import type { TimeRange } from '../base/units';
import type { Manner } from '../languages/manner';
import type { Role } from './tier-names';
import type { Language } from '../languages/language';

/** Which tier plays which role for one speaker, as tier indices. */
export interface Roles {
  /** From the tier names, as in "Ann - words"; otherwise empty. */
  readonly speaker: string;
  readonly phrases?: number;
  readonly words?: number;
  readonly syllables?: number;
  /** A Chinese character an interval. Where there is no other tier of words, `words` is this tier too. */
  readonly characters?: number;
  readonly phones?: number;
  readonly breaks?: number;
  /** The tier that is named for breaks, where its labels are text with the marks on them. It may have another role too. */
  readonly breakMarks?: number;
  readonly tones?: number;
  readonly prominence?: number;
  readonly melody?: number;
  /** Tiers of prosodic phrases, smallest unit first. Tiers of utterances or turns are not among them. */
  readonly phraseLevels?: readonly number[];
}

/** How a grid writes its breaks. */
export type BreakForm =
  /** A tier of their own: a level on each point, or on each interval for the break at its end. */
  | { readonly kind: 'points' | 'intervals'; readonly tier: number; readonly prefix: '' | '#' }
  /** On the labels of another tier: `普2` or `普#2`. */
  | { readonly kind: 'labels'; readonly tier: number; readonly prefix: '' | '#' }
  /** The edges of words and phrases. `isProsodic` is false where these may be no more than lexical words. */
  | { readonly kind: 'tiers'; readonly levels: readonly BreakTier[]; readonly isProsodic: boolean };

export interface BreakTier {
  readonly tier: number;
  readonly level: number;
}

/** What is understood of one tier. */
export interface TierReading {
  /** Empty where it is nobody's own. */
  readonly speaker: string;
  /** Without the speaker's. */
  readonly name: string;
  readonly role?: Role;
  /** What gave it the role: `corpus` is the contents of the corpus's tiers of this name. */
  readonly ground?: 'stated' | 'name' | 'corpus' | 'contents';
}

export interface Layout {
  readonly tiers: readonly TierReading[];
  /** One entry for each speaker who has tiers of their own, and at least one. */
  readonly roles: readonly Roles[];
  /** The tier whose labels name the speaker. */
  readonly speakerTier?: number;
  readonly language: Language;
  readonly profiles: readonly Profile[];
  isPause(label: string): boolean;
}

export interface ItemRef {
  readonly tier: number;
  readonly item: number;
}

/** A run of units in another list of the same Speech; `to` is exclusive. */
export interface Run {
  readonly from: number;
  readonly to: number;
}

export interface Phone extends TimeRange, ItemRef {
  readonly label: string;
  /** The label without tone or stress; "sil" for every kind of pause. */
  readonly base: string;
  readonly kind: 'speech' | 'pause' | 'noise';
  /** A vowel, a Mandarin final or a syllabic consonant. */
  readonly isNucleus: boolean;
  readonly manner: Manner;
  /** An index into `syllables`, or -1. */
  readonly syllable: number;
}

/** Its times are those of the speech, even where the interval also covers a pause after it. */
export interface Syllable extends TimeRange {
  /** The interval that stands for the syllable or, where it was rebuilt from phones, its nucleus. */
  readonly source: ItemRef;
  readonly phones: Run;
  /** An index into `words`, or -1. */
  readonly word: number;
  /** The written form, such as a Chinese character, without break marks and punctuation; may be empty. */
  readonly text: string;
  readonly punctuation: string;
  /** Without tone, in one spelling for all Mandarin phone sets; elsewhere the onset and the rhyme. */
  readonly initial: string;
  readonly final: string;
  /** Its lexical tone, and the label that carries it. */
  readonly tone?: Tone;
  /** The break level after it, "0" for none; undefined where the grid marks no breaks. */
  readonly breakAfter?: string;
  /** The point or label that holds the break mark or, where there is none, would hold it. */
  readonly breakSource?: ItemRef;
  /** Silence before the speaker's next syllable or, after the last, before the end of the grid. */
  readonly pauseAfterSec: number;
}

export interface Tone {
  /** From 1, in the order of the language's tones. */
  readonly value: number;
  readonly name: string;
  readonly source: ItemRef;
}

/** An interval of the words tier, with its times as written. Never derived from break marks. */
export interface Word extends TimeRange, ItemRef {
  readonly text: string;
  readonly punctuation: string;
  readonly phones: Run;
  readonly syllables: Run;
  /** Undefined where the grid marks no prominence. */
  readonly isProminent?: boolean;
  /** The accent points or prominent labels that make it so. */
  readonly prominenceMarks?: readonly ItemRef[];
}

/** From the phrase tier, else from breaks, else the speech between pauses. */
export interface Phrase extends TimeRange {
  readonly text: string;
}

/** One speaker's prosodic structure in one grid. Each list is in time order; only `phones` includes pauses. */
export interface Speech {
  /** From tier names or the speaker tier; empty where the grid names nobody. */
  readonly speaker: string;
  readonly roles: Roles;
  readonly language: Language;
  readonly profiles: readonly Profile[];
  /** Undefined where the grid marks no breaks. */
  readonly breakForm?: BreakForm;
  /** The tier of lexical tones, where they have one of their own. */
  readonly toneTier?: number;
  readonly phones: readonly Phone[];
  readonly syllables: readonly Syllable[];
  readonly words: readonly Word[];
  readonly phrases: readonly Phrase[];
}
