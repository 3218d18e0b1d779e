// What the aligner is given, and what it gives back.
import type { FrameRange } from '../cdm/chain';
import type { Observations } from '../cdm/context';
import type { Cues } from './cues';
import type { UnitClass } from './sounds';

/** A phone or a pause. */
export interface Unit {
  /** Without tone or stress. */
  readonly symbol: string;
  readonly class: UnitClass;
  /** Where the labels have it. It starts there unless the sound speaks against that. */
  readonly written?: FrameRange;
  /** The frames that it must keep within. */
  readonly window?: FrameRange;
  /** The fewest frames that make a pause. */
  readonly leastFrames?: number;
}

/** One of these is spoken: a pronunciation of a word, say, or a pause or none. */
export type Slot<U extends Unit = Unit> = readonly { readonly units: readonly U[]; readonly cost: number }[];

export interface Utterance<U extends Unit = Unit> {
  readonly sound: Observations;
  /** Their range is the utterance's. */
  readonly cues: Cues;
  readonly slots: readonly Slot<U>[];
}

export interface Placed<U extends Unit = Unit> extends FrameRange {
  readonly unit: U;
  /** How many frames each of its three states has. */
  readonly states: readonly number[];
}

export function certain<U extends Unit>(unit: U): Slot<U> {
  return [{ units: [unit], cost: 0 }];
}

export function optional<U extends Unit>(unit: U, costs: { present?: number; absent?: number }): Slot<U> {
  return [
    { units: [unit], cost: costs.present ?? 0 },
    { units: [], cost: costs.absent ?? 0 },
  ];
}
