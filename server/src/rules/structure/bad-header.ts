import { syntaxRule } from './syntax-rule';

export const badHeader = syntaxRule('header', {
  id: 'bad-header',
  why: 'Praat knows a TextGrid by its first two lines alone. A blank line or a comment above them, or a misspelt class, and it refuses the file.',
  fix: 'Moves, mends or adds the header.',
});
