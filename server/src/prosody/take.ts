import type { Config } from '../base/config';
import type { TimeRange } from '../base/units';
import type { PitchTrack } from '../signal/acoustics';
import type { GridData } from '../textgrid/grid';
import type { Speech, TierReading } from './speech';

/** One speaker's part of one file, with whatever is known of its sound: the unit that models work on. */
export interface Take {
  readonly path: string;
  /** Unique in the corpus: the name in the grid, or else the subfolder. */
  readonly speaker: string;
  readonly config: Config;
  readonly grid: GridData;
  /** Whose each of the file's tiers is, and its role. */
  readonly tiers?: readonly TierReading[];
  readonly speech: Speech;
  /** The speaker's own, counted from 0. Without it their sound is the mix. */
  readonly channel?: number;
  /** Set where `speech` is only this stretch of a long recording. The grid and the sound are still whole. */
  readonly stretch?: TimeRange;
  /** From a PitchTier or Pitch file if there is one, else from the audio. */
  readonly pitch?: PitchTrack;
  readonly energyDb?: Float32Array;
  readonly cepstra?: Float32Array;
  /** Measured over all the speaker's takes, from sound alone. Present with `pitch`. */
  readonly voice?: Voice;
}

/** What normalises a speaker. Means and deviations are over their voiced frames (F0) or speech frames. */
export interface Voice {
  readonly meanSt: number;
  readonly deviationSt: number;
  readonly energy?: { readonly meanDb: number; readonly deviationDb: number };
  readonly cepstra?: { readonly means: Float32Array; readonly deviations: Float32Array };
}
