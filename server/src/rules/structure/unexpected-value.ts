import { syntaxRule } from './syntax-rule';

export const unexpectedValue = syntaxRule('unexpected-value', {
  id: 'unexpected-value',
  why: 'Any word that starts with a digit, a quote or `<` is data to Praat, even in `[ 1 ]` or after `#`. One too many shifts all later values.',
  fix: 'Turns the surplus into a comment, or closes up the brackets.',
});
