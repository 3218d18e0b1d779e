import type { RuleInfo } from './rule';

// These are met while loading files, so they have no check of their own.

export const unreadableFile: RuleInfo = {
  id: 'unreadable-file',
  severity: 'error',
  why: 'The file or folder could not be read, so nothing in it was checked.',
};

export const unusableAudio: RuleInfo = {
  id: 'unusable-audio',
  severity: 'warning',
  why: 'The recording or F0 file is empty, truncated or cannot be decoded. The grid is checked without the missing sound.',
};

export const missingAudio: RuleInfo = {
  id: 'missing-audio',
  severity: 'warning',
  why: 'No recording, PitchTier or Pitch file with the same name, give or take an affix, lies beside the grid or in a parallel folder, so its labels are judged without sound. Where most grids have none, it is said once, as `info`.',
};

export const missingGrid: RuleInfo = {
  id: 'missing-grid',
  severity: 'warning',
  why: 'No grid goes with this recording, as when an aligner gives up on a file. Where most recordings have none, it is said once, as `info`, and `intona report` lists them all.',
};

export const analysisFailed: RuleInfo = {
  id: 'analysis-failed',
  severity: 'warning',
  why: 'A rule or a model failed on this file, so a part of the check is missing. The other files are not affected.',
};

export const invalidConfig: RuleInfo = {
  id: 'invalid-config',
  severity: 'warning',
  why: 'An `intona.json` with a fault is not applied. The files below it are checked with the defaults, and are never fixed. An unknown rule id is reported too, but the other settings then apply.',
};

export const invalidReviewFile: RuleInfo = {
  id: 'invalid-review-file',
  severity: 'warning',
  why: 'A line of the review file cannot be understood, so the flag that it dismissed may show again. The line is kept as it is.',
};

export const missingPart: RuleInfo = {
  id: 'missing-part',
  severity: 'warning',
  why: "An id of a vendor's delivery lacks its sentence in the prosody text or its `.interval` file. (`missing-audio` and `missing-grid` report on its recording.)",
};

export const fileFaults = [
  missingPart,
  unreadableFile,
  unusableAudio,
  missingAudio,
  missingGrid,
  analysisFailed,
  invalidConfig,
  invalidReviewFile,
];
