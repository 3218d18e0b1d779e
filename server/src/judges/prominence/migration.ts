import { namesIn } from '../features';

/** The inputs of the networks in model files of format version 1, which did not name them. */
export const VERSION_1_FEATURES = namesIn(`
  neighbours: prominent-3 prominent-2 prominent-1 prominent+1 prominent+2 prominent+3;
  hesitation: hasTier is-2 is-1 is+0 is+1 is+2;
  pitch: vowel middle first last range height voiceRange usualStep vowel-3 vowel-2 vowel-1 vowel+1 vowel+2 vowel+3
    middle-2 middle-1 middle+1 middle+2 leap-1 leap+1 steps-1 steps+1 abovePhrase aboveNear phraseRange;
  loudness: peak mean peak-1 peak+1 aboveNear;
  text: isLast-1 isLast+0 isLast+1 others-1 others+0 others+1 onset-1 onset+0 onset+1 coda-1 coda+0 coda+1
    schwa-1 schwa+0 schwa+1 isFirst toCome letters capital isGiven repeated+1 repeated+2 repeated-1 nextRepeated
    tone+1 tone+2 tone+3 tone+4 tone+5;
  duration: log-2 beat-2 log-1 beat-1 log+0 beat+0 log+1 beat+1 log+2 beat+2 vowel-1 onset-1 vowel+0 onset+0 vowel+1
    onset+1 coda logVowel spelling logWord seconds tempo standardised phrase aboveNear;
  pauses: pause-2 pause-1 pause+0 pause+1 pause+2 long has share since until endsWord-1 endsWord+0 endsWord+1
    wordEnd wordStart;
  ${[...Array(12).keys()].map((kind) => `odds: context+${kind}; counts: context+${kind}`).join(';')}`);
