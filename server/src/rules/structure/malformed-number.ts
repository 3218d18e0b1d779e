import { syntaxRule } from './syntax-rule';

export const malformedNumber = syntaxRule('number', {
  id: 'malformed-number',
  why: 'Praat reads `1,5` and `1:30` as 1, skips `.5`, and takes `1e` for an undefined time. Spellings that only Praat reads rightly, such as `3/2`, get a warning.',
  fix: 'Writes the number that was meant, with a decimal point.',
});
