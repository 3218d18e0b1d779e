// The network's features: the sequence model's opinion of a juncture, beside the phrases that it would make and their timing.
import { clamp } from '../../base/numbers';
import { logDuration } from '../../prosody/durations';
import { memoise } from '../../prosody/memo';
import type { FirstPass } from './evidence';
import type { Scale } from './levels';
import { pauseStrength } from './reading';

export const PHRASING_WIDTH = 78;

/** Below this chance of any break, the network has nothing to add. That spares it nearly half of all junctures. */
const LEAST_CHANCE = 0.03;
const MAX_LOGIT = 8;
/** The edge of a file counts as a boundary with a pause of this strength. */
const EDGE_PAUSE = 3;

const endsClause = memoise((punctuation) => Number(/[,.;:!?，。；：！？…—]/.test(punctuation)));
/** The closure of a stop or an affricate looks like a short pause. */
const isPlosive = memoise((initial) => Number(/^(?:[bdgptkzcjq]|zh|ch)(?: |$)/i.test(initial)));

/** The junctures that the network is asked about. */
export function openJunctures({ shares, stepCount, reading }: FirstPass): number[] {
  const open: number[] = [];
  for (let index = 0; index < reading.chain.length - 1; index++) {
    if (shares[index * (stepCount + 1)] <= 1 - LEAST_CHANCE) open.push(index);
  }
  return open;
}

/** Writes a row for each open juncture, from a row onwards. NaN marks what lies beyond the take. */
export function writePhrasing(rows: Float32Array, firstRow: number, pass: FirstPass, scale: Scale): void {
  const { take, stretches, text } = pass.reading;
  const { syllables } = take.speech;
  const last = syllables.length - 1;
  const chances = [1, scale.phraseClass, scale.phraseClass + 1].map((least) => chancesFrom(pass, least));
  const logits = chances.map((own) =>
    own.map((chance) => clamp(Math.log(chance / Math.max(1e-9, 1 - chance)), -MAX_LOGIT, MAX_LOGIT)),
  );
  const clauseEnds = syllables.map(({ punctuation }) => endsClause(punctuation));
  const pauses = syllables.map((_syllable, index) => pauseStrength(take.speech, index));
  const logSecs = syllables.map(logDuration);
  const secs = logSecs.map(Math.exp);
  const reaches = [chances[1], chances[2], clauseEnds, pauses.map(Math.sign)].flatMap((ends) =>
    [1, -1].map((direction) => reachOf(ends, secs, pauses, direction)),
  );

  let at = firstRow * PHRASING_WIDTH;
  for (const index of openJunctures(pass)) {
    const [{ punctuation, tone, pauseAfterSec }, next] = [syllables[index], syllables[index + 1]];
    for (const own of logits) {
      for (let near = index - 2; near <= index + 2; near++)
        rows[at++] = near < 0 || near >= last ? MAX_LOGIT : own[near];
    }
    for (const own of chances) rows[at++] = own[index];
    for (let near = index - 3; near <= index + 3; near++)
      rows[at++] = near < 0 || near > last ? NaN : stretches.whole[near];
    for (let near = index - 1; near <= index + 2; near++)
      rows[at++] = near < 0 || near > last ? NaN : logSecs[near];
    for (const reach of reaches) {
      rows[at++] = Math.sqrt(reach[3 * index]);
      rows[at++] = Math.sqrt(reach[3 * index + 1]);
      rows[at++] = reach[3 * index + 2];
    }
    for (let value = 1; value <= 5; value++) {
      rows[at++] = Number(tone?.value === value);
      rows[at++] = Number(next.tone?.value === value);
    }
    rows[at++] = stretches.last[index];
    rows[at++] = stretches.first[index + 1];
    rows[at++] = pauses[index];
    rows[at++] = Math.sign(pauses[index]);
    rows[at++] = Math.min(0.3, pauseAfterSec);
    rows[at++] = Math.sign(pauses[index]) * stretches.whole[index];
    rows[at++] = clauseEnds[index];
    rows[at++] = Number(punctuation.includes('、'));
    rows[at++] = Number(punctuation !== '');
    rows[at++] = isPlosive(next.initial);
    rows[at++] = Number(next.initial === '');
    rows[at++] = Math.sqrt(Math.min(30, index));
    rows[at++] = Math.sqrt(Math.min(30, last - index));
    rows[at++] = text.words[index].to - text.words[index].from;
    rows[at++] = text.words[index + 1].to - text.words[index + 1].from;
  }
}

/** At each juncture, the probability of a class or any above it. */
function chancesFrom({ shares, stepCount, reading }: FirstPass, least: number): number[] {
  return reading.take.speech.syllables.map((_syllable, index) => {
    let chance = 0;
    for (let label = least; label <= stepCount; label++) chance += shares[index * (stepCount + 1) + label];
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
): number[] {
  const reach = new Array<number>(3 * ends.length).fill(NaN);
  let [count, sec, pause] = [0, 0, EDGE_PAUSE];
  for (
    let index = direction > 0 ? 0 : ends.length - 2;
    index >= 0 && index < ends.length;
    index += direction
  ) {
    reach[3 * index] = ++count;
    reach[3 * index + 1] = sec += secs[direction > 0 ? index : index + 1];
    reach[3 * index + 2] = pause;
    count *= 1 - ends[index];
    sec *= 1 - ends[index];
    pause += ends[index] * (pauses[index] - pause);
  }
  return reach;
}
