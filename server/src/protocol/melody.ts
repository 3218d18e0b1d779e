import type { Range } from 'vscode-languageserver-textdocument';
import type { Measure } from '../base/config';
import type { Hit, Place } from './place';

/** The levels at which contours are compared, the smallest first. */
export const UNITS = ['syllable', 'word', 'phrase', 'file'] as const;
export type BasicUnit = (typeof UNITS)[number];
/** Also a tier's labelled items, a span from or to one of them, or a query's results: see melody/units.ts. */
export type Unit = BasicUnit | `tier:${string}` | `${string}..${string}` | `find:${string}`;

export interface MelodyRequests {
  'intona/similar': { params: SimilarParams; result: MelodyHits };
  'intona/findPattern': { params: FindPatternParams; result: MelodyHits };
}

export interface SimilarParams {
  /** A stretch of a recording, a cursor or selection in a grid or a `.melody` file, or a typed code. */
  example: { place: Place } | { uri: string; selection: Range } | { code: string };
  /** Without it, the level that is most like the example. */
  unit?: Unit;
  measure?: Measure;
}

export interface FindPatternParams {
  /** What would follow the "=" of a pattern, such as "$hat" or "[b-f] =? [C-Z]". */
  expression: string;
  /** The `.melody` file whose patterns it may use. */
  uri?: string;
}

export interface MelodyHits {
  title: string;
  hits: Hit[];
}
