import { syntaxRule } from './syntax-rule';

export const wrongTierCount = syntaxRule('tier-count', {
  id: 'wrong-tier-count',
  why: 'Praat reads as many tiers as the file declares. It refuses a count that is too high, and silently drops the tiers past one that is too low.',
  fix: 'Sets the count. Lowering it is unsafe, as the count may be the only sign of a lost tier.',
});
