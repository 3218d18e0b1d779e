import { syntaxRule } from './syntax-rule';

export const unknownTierClass = syntaxRule('tier-class', {
  id: 'unknown-tier-class',
  why: 'Praat refuses a grid with a tier class other than `IntervalTier` or `TextTier`, such as `PointTier`.',
  fix: 'Writes the class that was meant.',
});
