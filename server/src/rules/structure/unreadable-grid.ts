import { syntaxRule } from './syntax-rule';

export const unreadableGrid = syntaxRule('unreadable', {
  id: 'unreadable-grid',
  why: 'The file is a binary grid that stops short or is damaged, is over the size limit, or has an unknown encoding named for it.',
});
