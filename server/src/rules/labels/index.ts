import type { Rule } from '../rule';
import { labelNotAllowed } from './label-not-allowed';
import { mixedNormalisation } from './mixed-normalisation';
import { mixedTrigraphs } from './mixed-trigraphs';
import { newlineInLabel } from './newline-in-label';
import { strayWhitespace } from './stray-whitespace';

export const labelRules: readonly Rule[] = [
  strayWhitespace,
  newlineInLabel,
  mixedNormalisation,
  mixedTrigraphs,
  labelNotAllowed,
];
