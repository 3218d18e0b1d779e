import { expect, test } from 'vitest';
import { mandarinPhoneSetOf } from '../../server/src/languages/mandarin/phone-sets';
import { ARPABET, SYMBOLS } from '../../server/src/languages/phone-sets';

const sets = { IPA: SYMBOLS, SAMPA: SYMBOLS, ARPAbet: ARPABET, pinyin: mandarinPhoneSetOf(['zh', 'ong1']) };

test.each([
  ['IPA', 'ˈɑː ũ á έ a˧˥ z̩', 'vowel'],
  ['IPA', "kʰ t̪ k͡p t' qʷ", 'voiceless stop'],
  ['IPA', 'ɡ ᵐb ɓ d̥', 'voiced stop'],
  ['IPA', 't͡ʃʰ ts ʈʂ', 'voiceless affricate'],
  ['IPA', 'ç ɬ θː', 'voiceless fricative'],
  ['IPA', 'm̥ ǃ क', 'unknown'],
  ['SAMPA', '{ @ "a: 9 O~', 'vowel'],
  ['SAMPA', 'S s', 'sibilant'],
  ['SAMPA', 'N J n=', 'nasal'],
  ['SAMPA', 'dZ', 'voiced affricate'],
  ['ARPAbet', 'AA1 ax ER0_E', 'vowel'],
  ['ARPAbet', 'Y w', 'glide'],
  ['ARPAbet', 'DH Z', 'voiced fricative'],
  ['pinyin', 'b d g p', 'voiceless stop'],
  ['pinyin', 'z j q zh', 'voiceless affricate'],
  ['pinyin', 'x sh S', 'sibilant'],
  ['pinyin', 'uang4 vn2', 'nasal rhyme'],
  ['pinyin', 'iii3 er2 v3', 'vowel'],
])('in %s, each of %s is a %s', (set, labels, manner) => {
  for (const label of labels.split(' ')) expect(sets[set].classOf(label).manner, label).toBe(manner);
});
