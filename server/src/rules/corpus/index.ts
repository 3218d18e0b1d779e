import type { Rule } from '../rule';
import type { CorpusContext } from './context';
import { rareLabel } from './rare-label';
import { tierMissing } from './tier-missing';
import { tierNameVariant } from './tier-name-variant';

export const corpusRules: readonly Rule<CorpusContext>[] = [rareLabel, tierNameVariant, tierMissing];
