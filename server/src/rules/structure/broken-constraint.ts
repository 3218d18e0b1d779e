import type { Rule } from '../rule';
import { syntaxRule } from './syntax-rule';

export const brokenConstraint: Rule = {
  ...syntaxRule('constraint', {
    id: 'broken-constraint',
    why: "An ELAN tier breaks what its type promises: an annotation lies outside its parent, has another's id, is a second association or is not in the tier's controlled vocabulary, or the tier's parent or type does not exist.",
  }),
  severity: 'warning',
};
