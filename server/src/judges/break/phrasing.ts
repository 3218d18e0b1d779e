// The network's features: the sequence model's opinion of a juncture, beside the phrases that it would make and their timing.
import { clamp } from '../../base/numbers';
import { logDuration } from '../../prosody/durations';
import type { Scale } from './levels';
import { pauseStrength, type Reading } from './reading';

export const PHRASING_WIDTH = 79;

const MAX_LOGIT = 8;
const CLAUSE_END = /[,.;:!?，。；：！？…—]/;
const ENUMERATION = /、/;
/** The closure of a stop or an affricate looks like a short pause. */
const PLOSIVE = /^(?:[bdgptkzcjq]|zh|ch)(?: |$)/i;

/** What lies between each juncture and the nearest boundary on one side, averaged over where that may be. */
interface Reach {
  readonly syllables: Float32Array;
  readonly sec: Float32Array;
  /** The pause at that boundary. */
  readonly pause: Float32Array;
}

/** @param shares The sequence model's probability of each class, for each juncture. */
export function phrasingRows(
  { take: { speech }, stretches, text }: Reading,
  scale: Scale,
  shares: Float64Array,
): Float32Array {
  const { syllables } = speech;
  const last = syllables.length - 1;
  const classCount = scale.labels.length;
  const chances = [1, scale.phraseClass, scale.phraseClass + 1].map((least) =>
    syllables.map((_syllable, index) => {
      let chance = 0;
      for (let label = least; label < classCount; label++) chance += shares[index * classCount + label];
      return chance;
    }),
  );
  const logits = chances.map((own) =>
    own.map((chance) => clamp(Math.log(chance / Math.max(1e-9, 1 - chance)), -MAX_LOGIT, MAX_LOGIT)),
  );
  const clauseEnds = syllables.map(({ punctuation }) => Number(CLAUSE_END.test(punctuation)));
  const pauses = syllables.map((_syllable, index) => pauseStrength(speech, index));
  const logSecs = syllables.map(logDuration);
  const secs = logSecs.map(Math.exp);
  const reaches = [chances[1], chances[2], clauseEnds, pauses.map(Math.sign)].flatMap((ends) =>
    [1, -1].map((direction) => reachOf(ends, secs, pauses, direction)),
  );

  const rows = new Float32Array(syllables.length * PHRASING_WIDTH);
  let at = 0;
  syllables.forEach(({ punctuation, tone, pauseAfterSec }, index) => {
    for (const own of logits) {
      for (let near = index - 2; near <= index + 2; near++)
        rows[at++] = near < 0 || near >= last ? MAX_LOGIT : own[near];
    }
    for (const own of chances) rows[at++] = own[index];
    for (let near = index - 3; near <= index + 3; near++) rows[at++] = stretches.whole[near] ?? NaN;
    for (let near = index - 1; near <= index + 2; near++) rows[at++] = logSecs[near] ?? NaN;
    for (const { syllables: count, sec, pause } of reaches) {
      rows[at++] = Math.log1p(count[index]);
      rows[at++] = Math.log1p(sec[index]);
      rows[at++] = pause[index];
    }
    const next = syllables.at(index + 1);
    for (let value = 1; value <= 5; value++) {
      rows[at++] = Number(tone?.value === value);
      rows[at++] = Number(next?.tone?.value === value);
    }
    rows[at++] = stretches.last[index];
    rows[at++] = stretches.first[index + 1] ?? NaN;
    rows[at++] = pauses[index];
    rows[at++] = Math.sign(pauses[index]);
    rows[at++] = next ? Math.min(0.3, pauseAfterSec) : 0;
    rows[at++] = Math.sign(pauses[index]) * stretches.whole[index];
    rows[at++] = clauseEnds[index];
    rows[at++] = Number(ENUMERATION.test(punctuation));
    rows[at++] = Number(punctuation !== '');
    rows[at++] = Number(PLOSIVE.test(next?.initial ?? ''));
    rows[at++] = Number(next?.initial === '');
    rows[at++] = Number(index === last);
    rows[at++] = Math.log1p(Math.min(30, index));
    rows[at++] = Math.log1p(Math.min(30, last - index));
    rows[at++] = text.words[index].to - text.words[index].from;
    rows[at++] = next ? text.words[index + 1].to - text.words[index + 1].from : 0;
  });
  return rows;
}

/** The edge of a file counts as a boundary with this pause. */
const EDGE_PAUSE = 3;

/**
 * @param ends The probability of a boundary after each syllable.
 * @param direction 1 sweeps forwards, and so looks back.
 */
function reachOf(
  ends: readonly number[],
  secs: readonly number[],
  pauses: readonly number[],
  direction: number,
): Reach {
  const { length } = ends;
  const reach = {
    syllables: new Float32Array(length),
    sec: new Float32Array(length),
    pause: new Float32Array(length),
  };
  const first = direction > 0 ? 0 : length - 2;
  for (let index = first; index >= 0 && index < length; index += direction) {
    const behind = index - direction;
    const isEdge = index === first;
    const onward = isEdge ? 0 : 1 - ends[behind];
    reach.syllables[index] = 1 + (isEdge ? 0 : onward * reach.syllables[behind]);
    reach.sec[index] = secs[Math.max(index, behind)] + (isEdge ? 0 : onward * reach.sec[behind]);
    reach.pause[index] = isEdge ? EDGE_PAUSE : ends[behind] * pauses[behind] + onward * reach.pause[behind];
  }
  return reach;
}
