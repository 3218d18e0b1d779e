import type { RuleInfo } from '../rule';

export { melodyStale } from './melody-stale';
export { melodySymbol } from './melody-symbol';

// These apply to `.melody` files alone, and are met while reading one.

const melodySyntax: RuleInfo = {
  id: 'melody-syntax',
  severity: 'error',
  why: 'A line of a `.melody` file is neither a contour, a pattern nor a comment, so it is left out.',
};

const unknownPattern: RuleInfo = {
  id: 'unknown-pattern',
  severity: 'error',
  why: 'A pattern uses a name that its `.melody` file does not define, so it cannot be searched for.',
  fix: 'Takes the nearest defined name, where one is close.',
};

const invalidPattern: RuleInfo = {
  id: 'invalid-pattern',
  severity: 'error',
  why: 'A melody pattern is defined twice or through itself, has an impossible repetition, or is too large to search for.',
};

export const melodySource: RuleInfo = {
  id: 'melody-source',
  severity: 'warning',
  why: 'The source of a contour is missing or has no usable sound, or its time span ends before it starts, so its code cannot be checked.',
};

export const notationRules = [melodySyntax, unknownPattern, invalidPattern, melodySource];
