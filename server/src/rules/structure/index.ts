import type { Rule } from '../rule';
import { badHeader } from './bad-header';
import { badTiersFlag } from './bad-tiers-flag';
import { brokenConstraint } from './broken-constraint';
import { byteOrderMark } from './byte-order-mark';
import { duplicateTierName } from './duplicate-tier-name';
import { endBeforeStart } from './end-before-start';
import { intervalGap } from './interval-gap';
import { intervalOverlap } from './interval-overlap';
import { legacyEncoding } from './legacy-encoding';
import { malformedFile } from './malformed-file';
import { malformedNumber } from './malformed-number';
import { mergeConflict } from './merge-conflict';
import { missingSpace } from './missing-space';
import { missingValue } from './missing-value';
import { negativeZero } from './negative-zero';
import { nulCharacter } from './nul-character';
import { outsideGrid } from './outside-grid';
import { outsideTier } from './outside-tier';
import { roundingNoise } from './rounding-noise';
import { sameStart } from './same-start';
import { strayQuote } from './stray-quote';
import { forPraat } from './syntax-rule';
import { trailingText } from './trailing-text';
import { unexpectedValue } from './unexpected-value';
import { unknownTierClass } from './unknown-tier-class';
import { unreadableGrid } from './unreadable-grid';
import { unsortedItems } from './unsorted-items';
import { wideEncoding } from './wide-encoding';
import { wrongItemCount } from './wrong-item-count';
import { wrongNumbering } from './wrong-numbering';
import { wrongTierCount } from './wrong-tier-count';
import { zeroLengthInterval } from './zero-length-interval';

/** All that Praat refuses, crashes on or loses, and the faults of a single tier: syntax, then times, then storage. */
export const structureRules: Rule[] = [
  badHeader,
  badTiersFlag,
  unknownTierClass,
  wrongTierCount,
  wrongItemCount,
  malformedNumber,
  strayQuote,
  missingSpace,
  missingValue,
  unexpectedValue,
  trailingText,
  unreadableGrid,
  malformedFile,
  brokenConstraint,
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
