import { syntaxRule } from './syntax-rule';

export const wrongItemCount = syntaxRule('item-count', {
  id: 'wrong-item-count',
  why: 'Praat reads as many intervals or points as a tier declares. A wrong count makes it refuse the file or, in the last tier, silently drop the rest.',
  fix: 'Sets the count. Lowering it is unsafe, as the count may be the only sign of lost items.',
});
