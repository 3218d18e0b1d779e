import { impossibleSyllable } from './impossible-syllable';
import { toneLetters } from './tone-letters';
import { tonesDiffer } from './tones-differ';
import { unknownPhone } from './unknown-phone';
import { unknownSyllable } from './unknown-syllable';

export const mandarinRules = [unknownPhone, unknownSyllable, impossibleSyllable, toneLetters, tonesDiffer];
