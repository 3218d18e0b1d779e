import { syntaxRule } from './syntax-rule';

export const missingSpace = syntaxRule('missing-space', {
  id: 'missing-space',
  why: 'Praat splits a file at white space, so it skips `xmin=0` as one word and refuses a comment that touches a closing quote.',
  fix: 'Adds the space.',
});
