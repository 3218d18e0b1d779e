import type { Habit, Severity } from './finding';
import type { Inference } from './inference';

export interface ModelState {
  rule: string;
  /** "mandarin" or "other": each has its own models. */
  family?: string;
  /** The tier, for a judge that has a model for each. */
  subject?: string;
  /** `unused`: the corpus has no such labels. `waiting`: it has too few. */
  status: 'unused' | 'training' | 'waiting' | 'ready' | 'failed';
  /** The held-out score, or what is missing. */
  detail: string;
}

export interface Overview {
  /** The background job's stage, while one runs. */
  activity?: { stage: string; done: number; total: number };
  wasCancelled: boolean;
  gridCount: number;
  hours: number;
  speakers: { name: string; files: number; hours: number }[];
  inferences: Inference[];
  profiles: string[];
  /** `uris` holds the first few hundred, here and below. */
  missingAudio: { count: number; uris: string[] };
  findings: { rule: string; severity: Severity; count: number; uris: string[] }[];
  habits: Habit[];
  models: ModelState[];
}

/** Requests about the corpus as a whole, by method. */
export interface OverviewRequests {
  'intona/overview': { params: null; result: Overview };
  /** The URIs of the intona.json files that apply to the corpus, or would if they were made. */
  'intona/configFiles': { params: null; result: string[] };
  /** Writes one setting into one of those files or, without a `value`, removes it. */
  'intona/correct': { params: { uri: string; key: string[]; value?: unknown }; result: null };
  /** Stops the background job. What is ready stays. */
  'intona/cancel': { params: null; result: null };
  /** Reads the corpus again and trains on its saved labels. Answers when that is done or cancelled. */
  'intona/analyse': { params: null; result: null };
  /** Applies the fixes of every grid: in the editor where it is open, on disk where it is not. */
  'intona/fixAll': { params: { unsafe: boolean }; result: EditReport };
}

export interface EditReport {
  changedFiles: number;
  /** For each file that was left alone: its name and the cause. */
  failures: string[];
}

/** Sent, a few times a second at most, when the overview or the review queue may have changed. */
export const CORPUS_CHANGED = 'intona/corpusChanged';

/** The server's `initializationOptions`, and the `intona` section of `workspace/didChangeConfiguration`. */
export interface Settings {
  /** False keeps to the text: no audio is decoded and nothing is trained. True by default. */
  analyseAudio?: boolean;
  /** In a folder that is not trusted, no audio is decoded even on request. */
  isRestricted?: boolean;
  /** Shows the models' predictions as inlay hints. */
  showPredictions?: boolean;
}

/** "suspect-tone", or 'suspect-label on "accents"'. */
export function modelName({ rule, subject }: ModelState): string {
  return subject ? `${rule} on ${JSON.stringify(subject)}` : rule;
}
