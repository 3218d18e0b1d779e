import type { RuleInfo } from '../../../rules/rule';
import { breakMark } from './break-mark';
import { pinyinCharactersDiffer } from './pinyin-characters-differ';
import { pinyinPhonesDiffer } from './pinyin-phones-differ';

export const sentenceRules = [breakMark, pinyinCharactersDiffer, pinyinPhonesDiffer];

export const prosodyLine: RuleInfo = {
  id: 'prosody-line',
  severity: 'warning',
  why: 'A prosody text has two lines for each id: the id with its sentence, and the pinyin. This line is neither, repeats an id or is far too long, so it is not used.',
};
