import { syntaxRule } from './syntax-rule';

export const missingValue = syntaxRule('missing-value', {
  id: 'missing-value',
  why: 'Praat refuses a file that lacks a time, a label or a count, or that stops in the middle of an item.',
  fix: 'Adds an empty label, or the time that the neighbours imply.',
});
