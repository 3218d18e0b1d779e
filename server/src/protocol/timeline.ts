import type { TopLevelSpec } from 'vega-lite';
import type { TimeRange } from '../base/units';
import type { GridCommand } from './editing';
import type { Finding } from './finding';
import type { GridChange } from './grid-change';
import type { Place } from './place';

/** The timeline's requests by name. Each is sent as `intona/timeline/<name>`. Binary data is base64. */
export interface TimelineRequests {
  /**
   * With `since`, a version that was given before, the answer may leave out the items that are as they were.
   * With `around`, a time, it holds only the items within some minutes of that, and its version is -1.
   */
  grid(params: OfGrid & { since?: number; around?: number }): TimelineGrid;
  /** The text edits that make the changes. Fails if the document is no longer at `version`. */
  edit(params: OfGrid & { version: number; changes: GridChange[] }): TextChange[];
  /** The changes that a command makes to a tier, or after it. Fails if that tier is no longer `tierName`. */
  planTier(
    params: OfGrid & { command: TierCommand; tier?: number; tierName?: string; name?: string },
  ): GridChange[];
  /** The URI of the corpus's next or previous grid; null at its ends. */
  nextGrid(params: OfGrid & { direction: 1 | -1 }): string | null;
  /** The grid's text as it is now, whatever the form and encoding of its file. */
  textForPraat(params: OfGrid): string;
  /** Edits the grid by what Praat changed between two of its saves. Gives the conflicts with other edits. */
  takeFromPraat(params: OfGrid & { before: string; after: string }): string[];
  /** What a stretch of the text stands for; null outside every tier. */
  placeAt(params: OfGrid & TextRange): Place | null;
  labelRange(params: OfGrid & { tier: number; item: number }): TextRange | null;
  /** Labels for a tier from its convention and from the rest of the corpus, likeliest first. */
  vocabulary(params: OfGrid & { tier: number }): string[];
  flags(params: OfGrid): Flag[];
  sources(params: OfGrid): Sources;
  tile(params: OfGrid & TileQuery): Tile;
  /** A mono WAV file. */
  sound(params: OfGrid & SoundQuery): string;
  pitchPanel(params: OfGrid & { channel?: number; unit: PitchUnit }): PitchPanel | null;
  pitch(params: OfGrid & PitchQuery): PitchRows;
  octaveErrors(params: OfGrid & { channel?: number }): OctaveError[];
  correctPitch(params: OfGrid & SoundQuery & { correction: PitchCorrection }): CorrectedPitch;
  /** A correction has been written. The file watcher would say so later, and only inside the workspace. */
  pitchFileChanged(params: OfGrid): null;
}

export const TIMELINE_PREFIX = 'intona/timeline/';

export type TierCommand = Extract<GridCommand, `${string}Tier${string}`> | 'renameTier';

interface OfGrid {
  uri: string;
}

/** In UTF-16 offsets. */
export interface TextRange {
  from: number;
  to: number;
}

export interface TextChange extends TextRange {
  text: string;
}

export interface TimelineGrid extends TimeRange {
  /** The document version that this was read from. */
  version: number;
  /** The version that the tiers' `kept` refers to. */
  since?: number;
  tiers: TimelineTier[];
  /** Why the grid cannot be edited here, with the offset in the text that shows it. One without an offset will pass. */
  obstacle?: { message: string; offset?: number };
  /** Whether the file has no text yet. */
  isEmpty?: boolean;
}

/** Items are in file order; a point's end is its start. */
export interface TimelineTier extends TimeRange {
  kind: 'interval' | 'point';
  name: string;
  starts: number[];
  ends: number[];
  labels: string[];
  /** How many first and last items are left out, being those of the earlier version's tier in the same place. */
  kept?: [first: number, last: number];
}

export interface Flag extends Finding {
  start: number;
  end: number;
  tierIndex?: number;
  /** The document that `line` and `column` are in, where it is a vendor's prosody text and not the grid. */
  uri?: string;
}

/** The files that give a grid its sound and its F0. */
export interface Sources {
  audio?: {
    uri: string;
    durationSec: number;
    sampleRate: number;
    channelCount: number;
    /** How much later Praat has the sound than this grid has: see the two clocks of MP3. */
    praatLagSec: number;
  };
  /** Why there is no sound. */
  silence?: string;
  pitchFile?: string;
}

/** Channels count from 0, and are mixed where none is named. */
export interface SoundQuery extends TimeRange {
  channel?: number;
}

/** Columns this long or longer come from peaks of the whole recording, and have no spectrogram. */
export const FINEST_OVERVIEW_COLUMN_SEC = 1 / 16;

export interface TileQuery extends SoundQuery {
  columns: number;
  withSpectrogram: boolean;
}

export interface Tile {
  /** The lowest and the highest sample of each column, as pairs of 16-bit integers. */
  peaks: string;
  /** A byte a cell, column by column and upwards in frequency. Louder is higher. */
  spectrogram?: { levels: string; rows: number; topHz: number; dbPerLevel: number };
}

export type PitchUnit = 'hz' | 'st';

/** Two specs, because the axis stands still while the marks move. */
export interface PitchPanel {
  axis: TopLevelSpec;
  /** Takes PitchRows as named data, and its time range as the parameters `from` and `to`. */
  marks: TopLevelSpec;
  /** The names of the F0 files that it comes from. */
  files: string[];
}

export interface PitchQuery extends SoundQuery {
  /** The width that the range is drawn at. Rows are thinned to suit it. */
  pixels: number;
}

export interface PitchRows {
  frames: { time: number; hz: number; isDoubtful: boolean }[];
  /** Null ends a stretch of the line. */
  stylised: { time: number; hz: number | null }[];
  slopes: SlopeRow[];
}

export interface SlopeRow extends TimeRange {
  letter: string;
  rangeSt: number;
  startHz: number;
}

export type PitchCorrection = 'halve' | 'double' | 'unvoice';

/** A stretch whose F0 is likely to be an octave off, and what would mend it. */
export interface OctaveError extends TimeRange {
  correction: 'halve' | 'double';
}

/** A PitchTier to be written. `before` is absent when the file does not exist yet. */
export interface CorrectedPitch {
  uri: string;
  before?: string;
  after: string;
  pointCount: number;
  /** Whether any speaker's F0 is taken from the channel that was corrected. */
  isAnalysed: boolean;
}
