// What is aligned in one file, and what comes of it. Plain data, as both cross threads.
import type { TimeRange } from '../../base/units';
import type { Entry } from '../../corpus/entry';
import type { Unit } from '../../models/aligner/utterance';
import type { GridChange } from '../../protocol/grid-change';

export interface Job {
  /** Its path is that of the grid, even if there is none yet. */
  readonly entry: Entry;
  /** The grid's end. Undefined for a recording that has no grid yet. */
  readonly gridEnd?: number;
  /** Each speaker's. Without any, the grid's own phones are aligned again. */
  readonly transcripts: readonly Transcript[];
}

export interface Transcript<Word = SpokenWord> {
  readonly speaker: string;
  /** The names of the new tiers. A grid that has its words gets only phones. */
  readonly tiers: { readonly words?: string; readonly phones: string };
  /** Of the speaker's own tier of syllables, which stays as it is. */
  readonly syllableEnds?: ArrayLike<number>;
  /** One that ends at Infinity is the whole recording. */
  readonly utterances: readonly (TimeRange & { readonly words: readonly Word[] })[];
}

export interface SpokenWord {
  /** As the transcript spells it. */
  readonly label: string;
  readonly variants: readonly Variant[];
}

export interface Variant {
  /** One for each unit; undefined for a word whose phones are unknown. */
  readonly labels?: readonly string[];
  readonly units: readonly Unit[];
  readonly cost: number;
}

export interface FileAlignment {
  readonly path: string;
  /** For a recording that has no grid yet: its length, which the new grid gets. */
  readonly newGridSec?: number;
  /** For phones that were aligned again: a hash of the text that the changes fit. */
  readonly textHash?: number;
  readonly changes: readonly GridChange[];
  readonly counts: Counts;
  /** Why the file, or a part of it, was not aligned. */
  readonly problems: readonly string[];
}

export interface Counts {
  boundaries: number;
  moved: number;
  /** In seconds, over the boundaries that move. */
  totalShift: number;
  largestShift: number;
  pausesAdded: number;
  pausesRemoved: number;
  /** Aligned from a transcript. */
  words: number;
}

export function unaligned(path: string, ...problems: string[]): FileAlignment {
  const counts = {
    boundaries: 0,
    moved: 0,
    totalShift: 0,
    largestShift: 0,
    pausesAdded: 0,
    pausesRemoved: 0,
    words: 0,
  };
  return { path, changes: [], counts, problems };
}
