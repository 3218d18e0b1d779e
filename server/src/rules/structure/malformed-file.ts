import { syntaxRule } from './syntax-rule';

export const malformedFile = syntaxRule('malformed', {
  id: 'malformed-file',
  why: 'A part of an ELAN file, or of a file that is being converted, breaks its format: bad XML, a time slot or annotation that does not exist, a line without its times. That part is left out.',
});
