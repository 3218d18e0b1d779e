import type { KnownLanguage } from '../language';
import { allowsMandarin, evidenceOfMandarin } from './detect';
import { mandarinPhoneSetOf } from './phone-sets';
import { readPinyin } from './pinyin';
import { MANDARIN_TONES } from './tones';

export const mandarin: KnownLanguage = {
  id: 'mandarin',
  tones: MANDARIN_TONES,
  script: { readRomanised: readPinyin },
  phraseBreakLevel: 2,
  phoneSetOf: mandarinPhoneSetOf,
  evidenceIn: evidenceOfMandarin,
  allows: allowsMandarin,
};
