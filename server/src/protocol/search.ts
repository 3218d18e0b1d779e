import type { WorkspaceEdit } from 'vscode-languageserver-protocol';
import type { Hit } from './place';

export const TABLES = ['intervals', 'contours'] as const;

export interface TableOptions {
  /** A row for each result, or for each step of its contour. */
  table?: (typeof TABLES)[number];
  /** How many times F0 is sampled in each result. */
  points?: number;
  /** False leaves the F0 columns out, and the recordings unread. */
  withF0?: boolean;
}

/** What a person must hear beside an answer. */
export interface Remarks {
  /** Each names a file that could not be used in full, and the cause. */
  failures: string[];
  notes: string[];
}

interface Asked {
  query: string;
  workDoneToken?: string;
}

export interface SearchRequests {
  /** `hits` are the first of `count` results. */
  'intona/search': { params: Asked; result: Remarks & { summary: string; count: number; hits: Hit[] } };
  /** A quick word on a query that is being typed. It never waits for F0. */
  'intona/countResults': { params: Asked; result: string };
  /** The edit for the client to preview and apply; null where no label would change. */
  'intona/replace': {
    params: Asked & { replacement: string };
    result: Remarks & { edit: WorkspaceEdit | null };
  };
  /** Writes a CSV file at `uri`. */
  'intona/export': {
    params: Asked & TableOptions & { uri: string; withScores?: boolean };
    result: Remarks & { rowCount: number };
  };
}

export interface ReportRequests {
  /** Writes a row for each file at `uri`, and an exclusion list beside it. Gives a line that says so. */
  'intona/report': { params: { uri: string }; result: string };
}
