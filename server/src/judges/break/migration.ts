// Model files of format version 1, whose features went by position.
import type { Network } from '../../models/network/network';
import { type Weights, weightsOf } from '../combiner';
import { namesIn } from '../features';

interface Stored {
  readonly kind: string;
  readonly model: { jury: Combined; textless?: Combined };
}

interface Combined {
  readonly reader: unknown;
  readonly listener?: unknown;
  readonly networks: Network[];
  readonly combiners: { sound: boolean; neighbours: boolean; weights: Float32Array[] }[];
}

/** The neighbouring files are no longer asked. */
const COMBINER_FEATURES = namesIn(`
  text: bias crf network pause punctuation wordEdge lengthening; files: near far;
  neighbours: cut since until justAfter justBefore; cdpm: word phrase; sound: reset fall rise louder dip`);

const NETWORK_FEATURES = namesIn(`
  crf: word-2 word-1 word+0 word+1 word+2 phrase-2 phrase-1 phrase+0 phrase+1 phrase+2
    major-2 major-1 major+0 major+1 major+2 word phrase major;
  lengthening: syllable-3 syllable-2 syllable-1 syllable+0 syllable+1 syllable+2 syllable+3;
  duration: syllable-1 syllable+0 syllable+1 syllable+2;
  phraseBefore: syllables seconds pause; phraseAfter: syllables seconds pause;
  majorBefore: syllables seconds pause; majorAfter: syllables seconds pause;
  clauseBefore: syllables seconds pause; clauseAfter: syllables seconds pause;
  pauseBefore: syllables seconds pause; pauseAfter: syllables seconds pause;
  tone: is+1; nextTone: is+1; tone: is+2; nextTone: is+2; tone: is+3; nextTone: is+3;
  tone: is+4; nextTone: is+4; tone: is+5; nextTone: is+5;
  timing: lastPhone nextPhone pause hasPause pauseSec beforePause;
  text: clauseEnd listComma punctuation nextPlosive nextVowel sinceStart untilEnd wordLength nextWordLength`);

export function fromVersion1(stored: Stored): unknown {
  if (stored.kind !== 'combined') return stored;
  const { jury, textless } = stored.model;
  return { kind: 'combined', model: migrated(jury), textless: textless && migrated(textless) };
}

function migrated({ reader, listener, networks, combiners, ...same }: Combined): unknown {
  const richestFirst = combiners.filter(({ neighbours }) => !neighbours).reverse();
  return {
    ...same,
    encoder: reader,
    acoustic: listener,
    phrasing: networks.length > 0 ? { features: NETWORK_FEATURES, networks } : undefined,
    combiners: combiners[0].weights.map((_weights, step) =>
      richestFirst.map(({ sound, weights }): Weights => {
        const { text, cdpm, sound: heard } = weightsOf(COMBINER_FEATURES, weights[step]);
        return sound ? { text, cdpm, sound: heard } : { text };
      }),
    ),
  };
}
