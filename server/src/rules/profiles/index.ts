import type { Rule } from '../rule';
import { faveUnknownNoise } from './aligners/fave-unknown-noise';
import { mausUnknownTag } from './aligners/maus-unknown-tag';
import { mausWordTiersDiffer } from './aligners/maus-word-tiers-differ';
import { speakerTierUnpaired } from './aligners/speaker-tier-unpaired';
import { unalignedWord } from './aligners/unaligned-word';
import { unknownArpabet } from './aligners/unknown-arpabet';
import { wordEdgeInsidePhone } from './aligners/word-edge-inside-phone';
import { mandarinRules } from '../../languages/mandarin/rules';
import { accentMisplaced } from './tobi/accent-misplaced';
import { breakMisplaced } from './tobi/break-misplaced';
import { breakMissing } from './tobi/break-missing';
import { breakWithoutTone } from './tobi/break-without-tone';
import { downstepWithoutHigh } from './tobi/downstep-without-high';
import { initialToneMisplaced } from './tobi/initial-tone-misplaced';
import { phraseWithoutAccent } from './tobi/phrase-without-accent';
import { repeatedHiF0 } from './tobi/repeated-hif0';
import { toneWithoutBreak } from './tobi/tone-without-break';
import { unknownBreak } from './tobi/unknown-break';
import { unknownTone } from './tobi/unknown-tone';

export const profileRules: readonly Rule[] = [
  speakerTierUnpaired,
  wordEdgeInsidePhone,
  unknownArpabet,
  unalignedWord,
  faveUnknownNoise,
  mausUnknownTag,
  mausWordTiersDiffer,
  unknownTone,
  unknownBreak,
  breakMissing,
  breakMisplaced,
  breakWithoutTone,
  toneWithoutBreak,
  phraseWithoutAccent,
  accentMisplaced,
  downstepWithoutHigh,
  repeatedHiF0,
  initialToneMisplaced,
  ...mandarinRules,
];
