// The network's features: the CRF's opinion of a juncture, beside the phrases that it would make and their timing.
import { clamp, indicesWhere } from '../../base/numbers';
import type { Lattice } from '../../models/classifiers/segment-lattice';
import { logDuration } from '../../prosody/durations';
import { memoise } from '../../prosody/memo';
import { atSteps, type Column, column, type Features, shifted, windowOf } from '../features';
import { type Measures, pauseStrength } from './encoder';
import type { Scale } from './levels';

/** Below this chance of any break, the network has nothing to add. That spares it nearly half of all junctures. */
const LEAST_CHANCE = 0.03;
const MAX_LOGIT = 8;
/** The edge of a file counts as a boundary with a pause of this strength. */
const EDGE_PAUSE = 3;
const FAR_SYLLABLES = 30;

const endsClause = memoise((punctuation) => Number(/[,.;:!?，。；：！？…—]/.test(punctuation)));
/** The closure of a stop or an affricate looks like a short pause. */
const isPlosive = memoise((initial) => Number(/^(?:[bdgptkzcjq]|zh|ch)(?: |$)/i.test(initial)));

interface CrfOpinion extends Measures {
  readonly lattice: Lattice;
  readonly byCrf: readonly number[];
}

/** The junctures that the network is asked about. */
export function openJunctures({ byCrf, lattice: { length, classCount } }: CrfOpinion): number[] {
  return indicesWhere(length - 1, (index) => byCrf[index * classCount] <= 1 - LEAST_CHANCE);
}

export function phrasingFeatures(opinion: CrfOpinion, { phraseClass }: Scale): Features {
  const { take, lengthening, text } = opinion;
  const { syllables } = take.speech;
  const last = syllables.length - 1;
  const [word, phrase, major] = [1, phraseClass, phraseClass + 1].map((least) => chancesFrom(opinion, least));
  const logitsAround = (name: string, chances: number[]): Record<string, Column> => {
    const logits = chances.map((chance, index) =>
      index === last
        ? MAX_LOGIT
        : clamp(Math.log(chance / Math.max(1e-9, 1 - chance)), -MAX_LOGIT, MAX_LOGIT),
    );
    return atSteps(name, [-2, -1, 0, 1, 2], (step) => shifted(logits, step, MAX_LOGIT));
  };
  const clauseEnd = column(syllables, ({ punctuation }) => endsClause(punctuation));
  const pause = column(syllables, (_syllable, index) => pauseStrength(take.speech, index));
  const [hasPause, logSecs] = [pause.map(Math.sign), syllables.map(logDuration)];
  const secs = logSecs.map(Math.exp);
  const ends = { phrase, major, clause: clauseEnd, pause: hasPause };
  const hasTone = (value: number): number[] => column(syllables, ({ tone }) => tone?.value === value);
  const wordLengths = column(text.words, ({ from, to }) => to - from);
  return {
    crf: Object.assign(
      { word, phrase, major },
      logitsAround('word', word),
      logitsAround('phrase', phrase),
      logitsAround('major', major),
    ),
    ...Object.fromEntries(
      Object.entries(ends).flatMap(([name, own]) => [
        [`${name}Before`, reachOf(own, secs, pause, 1)],
        [`${name}After`, reachOf(own, secs, pause, -1)],
      ]),
    ),
    lengthening: windowOf('syllable', lengthening.whole, [-3, -2, -1, 0, 1, 2, 3]),
    duration: windowOf('syllable', logSecs, [-1, 0, 1, 2]),
    tone: atSteps('is', [1, 2, 3, 4, 5], hasTone),
    nextTone: atSteps('is', [1, 2, 3, 4, 5], (value) => shifted(hasTone(value), 1)),
    timing: {
      lastPhone: lengthening.last,
      nextPhone: shifted(lengthening.first, 1),
      pause,
      hasPause,
      pauseSec: column(syllables, ({ pauseAfterSec }) => Math.min(0.3, pauseAfterSec)),
      beforePause: column(hasPause, (has, index) => has * lengthening.whole[index]),
    },
    text: {
      clauseEnd,
      listComma: column(syllables, ({ punctuation }) => punctuation.includes('、')),
      punctuation: column(syllables, ({ punctuation }) => punctuation !== ''),
      nextPlosive: shifted(
        column(syllables, ({ initial }) => isPlosive(initial)),
        1,
      ),
      nextVowel: shifted(
        column(syllables, ({ initial }) => initial === ''),
        1,
      ),
      sinceStart: column(syllables, (_syllable, index) => Math.sqrt(Math.min(FAR_SYLLABLES, index))),
      untilEnd: column(syllables, (_syllable, index) => Math.sqrt(Math.min(FAR_SYLLABLES, last - index))),
      wordLength: wordLengths,
      nextWordLength: shifted(wordLengths, 1),
    },
  };
}

/** At each juncture, the probability of a class or any above it. */
function chancesFrom({ byCrf, lattice: { classCount }, take }: CrfOpinion, least: number): number[] {
  return take.speech.syllables.map((_syllable, index) => {
    let chance = 0;
    for (let label = least; label < classCount; label++) chance += byCrf[index * classCount + label];
    return chance;
  });
}

/**
 * For each juncture, the syllables and seconds to the nearest boundary on one side, and the pause there, each averaged
 * over where that boundary may be.
 * @param ends The probability of a boundary after each syllable.
 * @param direction 1 sweeps forwards, and so looks back.
 */
function reachOf(
  ends: readonly number[],
  secs: readonly number[],
  pauses: readonly number[],
  direction: number,
): Record<string, Column> {
  const reach = { syllables: ends.slice(), seconds: ends.slice(), pause: ends.slice() };
  let [count, sec, pause] = [0, 0, EDGE_PAUSE];
  for (
    let index = direction > 0 ? 0 : ends.length - 2;
    index >= 0 && index < ends.length;
    index += direction
  ) {
    reach.syllables[index] = Math.sqrt(++count);
    reach.seconds[index] = Math.sqrt((sec += secs[direction > 0 ? index : index + 1]));
    reach.pause[index] = pause;
    count *= 1 - ends[index];
    sec *= 1 - ends[index];
    pause += ends[index] * (pauses[index] - pause);
  }
  return reach;
}
