import { COMPANION_FORMATS } from '../formats';
import { audioRules, unusedPitchFile } from './audio';
import { configuredTierMissing } from './configured-tier-missing';
import { corpusRules } from './corpus';
import { fileFaults } from './file-faults';
import { labelRules } from './labels';
import { melodyStale, melodySymbol, notationRules } from './melody';
import { profileRules } from './profiles';
import type { Rule, RuleInfo } from './rule';
import { keepingSignsOfLoss } from './signs-of-loss';
import { structureRules } from './structure';
import { suspectRules } from './suspects';
import { tierRules } from './tiers';

export { corpusRules };

/** The rules that need one grid's text and nothing else. Fixes are applied in this order. */
export const textRules: readonly Rule[] = [
  ...structureRules,
  ...tierRules,
  ...labelRules,
  ...profileRules,
  melodySymbol,
  configuredTierMissing,
].map(keepingSignsOfLoss);

export const allRuleInfo: readonly RuleInfo[] = [
  ...textRules,
  ...corpusRules,
  ...audioRules,
  unusedPitchFile,
  melodyStale,
  ...notationRules,
  ...COMPANION_FORMATS.flatMap(({ rules, lineRule }) => [...rules, lineRule]),
  ...Object.values(suspectRules),
  ...fileFaults,
];
