import type { Rule } from '../rule';
import { edgeMisaligned } from './edge-misaligned';
import { pauseInsideWord } from './pause-inside-word';
import { phoneOutsideWord } from './phone-outside-word';
import { tierExtent } from './tier-extent';
import { wordWithoutPhones } from './word-without-phones';

export const tierRules: readonly Rule[] = [
  edgeMisaligned,
  phoneOutsideWord,
  wordWithoutPhones,
  pauseInsideWord,
  tierExtent,
];
