import type { RuleInfo } from '../rule';
import { breakMark } from './break-mark';
import { pinyinCharactersDiffer } from './pinyin-characters-differ';
import { pinyinPhonesDiffer } from './pinyin-phones-differ';

export const sentenceRules = [breakMark, pinyinCharactersDiffer, pinyinPhonesDiffer];

// These are met while the parts of a delivery are joined.

export const prosodyLine: RuleInfo = {
  id: 'prosody-line',
  severity: 'warning',
  why: 'A prosody text has two lines for each id: the id with its sentence, and the pinyin. This line is neither, repeats an id or is far too long, so it is not used.',
};

export const missingPart: RuleInfo = {
  id: 'missing-part',
  severity: 'warning',
  why: "An id of a vendor's delivery lacks its sentence in the prosody text or its `.interval` file. (`missing-audio` reports a missing recording.)",
};

export const deliveryRules = [...sentenceRules, prosodyLine, missingPart];
