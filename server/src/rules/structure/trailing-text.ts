import { syntaxRule } from './syntax-rule';

export const trailingText = syntaxRule('trailing-text', {
  id: 'trailing-text',
  why: 'Praat reads nothing after the last declared item. A second grid there is lost, which is an error; other text gets a warning.',
  fix: 'Turns other text into a comment.',
});
