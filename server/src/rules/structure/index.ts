import type { Rule } from '../rule';
import { byteOrderMark } from './byte-order-mark';
import { duplicateTierName } from './duplicate-tier-name';
import { endBeforeStart } from './end-before-start';
import { intervalGap } from './interval-gap';
import { intervalOverlap } from './interval-overlap';
import { legacyEncoding } from './legacy-encoding';
import { mergeConflict } from './merge-conflict';
import { negativeZero } from './negative-zero';
import { nulCharacter } from './nul-character';
import { outsideGrid } from './outside-grid';
import { outsideTier } from './outside-tier';
import { roundingNoise } from './rounding-noise';
import { sameStart } from './same-start';
import { syntaxRules } from './syntax-faults';
import { forPraat } from './syntax-rule';
import { unsortedItems } from './unsorted-items';
import { wideEncoding } from './wide-encoding';
import { wrongNumbering } from './wrong-numbering';
import { zeroLengthInterval } from './zero-length-interval';

/** All that Praat refuses, crashes on or loses, and the faults of a single tier: syntax, then times, then storage. */
export const structureRules: Rule[] = [
  ...syntaxRules,
  endBeforeStart,
  zeroLengthInterval,
  sameStart,
  unsortedItems,
  intervalOverlap,
  intervalGap,
  roundingNoise,
  outsideTier,
  outsideGrid,
  wrongNumbering,
  duplicateTierName,
  mergeConflict,
  ...[negativeZero, nulCharacter, legacyEncoding, wideEncoding, byteOrderMark].map(forPraat),
];
