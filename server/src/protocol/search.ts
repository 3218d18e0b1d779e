import type { WorkspaceEdit } from 'vscode-languageserver-protocol';
import type { Hit } from './place';

export const TABLES = ['intervals', 'contours', 'files', 'speakers', 'durations'] as const;

/** Where a spectrogram's first frame lies: centred on the first sample, half a hop in, or wholly inside the sound. */
export const FRAMINGS = ['centred', 'padded', 'snipped'] as const;

/** A spectrogram's frames. `hop` and `window` are in samples at `rate`. */
export interface FrameGrid {
  hop: number;
  rate: number;
  framing: (typeof FRAMINGS)[number];
  window?: number;
}

export interface TableOptions {
  /** A row for each: result, step of its contour, file and speaker, speaker, or file with its phones' frames. */
  table?: (typeof TABLES)[number];
  /** How many times F0 is sampled in each result. */
  points?: number;
  /** False leaves the F0 columns out, and the recordings unread. */
  withF0?: boolean;
  /** Adds F0 against the speaker's own, the timing of peak and valley, and intensity. */
  withProsody?: boolean;
  frames?: Partial<FrameGrid>;
  /** Whether the query names the one tier whose durations are wanted, in place of the phones. */
  isTierNamed?: boolean;
}

/** What a person must hear beside an answer. */
export interface Remarks {
  /** Each names a file that could not be used in full, and the cause. */
  failures: string[];
  notes: string[];
}

export interface SearchRequests {
  /** `hits` are the first of `count` results. */
  'intona/search': {
    params: { query: string };
    result: Remarks & { summary: string; count: number; hits: Hit[] };
  };
  /** A quick word on a query that is being typed. It never waits for F0. */
  'intona/countResults': { params: { query: string }; result: string };
  /** The edit for the client to preview and apply; null where no label would change. */
  'intona/replace': {
    params: { query: string; replacement: string };
    result: Remarks & { edit: WorkspaceEdit | null };
  };
  /** Writes a CSV file at `uri`. */
  'intona/export': {
    params: TableOptions & { query: string; uri: string; withScores?: boolean };
    result: Remarks & { rowCount: number };
  };
}

export interface ReportRequests {
  /** Writes a row for each file at `uri`, and an exclusion list beside it. Gives a line that says so. */
  'intona/report': { params: { uri: string }; result: string };
}
