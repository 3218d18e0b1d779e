import * as v from 'valibot';
import { clamp, deviation, mean } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import {
  durationNormsSchema,
  fitDurations,
  lengthening,
  logDuration,
  type Timed,
  timedPhone,
} from '../../prosody/durations';
import type { Phone, Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { column, type Column, windowOf } from '../features';
import { type Beat, highest, minus, NEAR, surroundings, WIDE } from './beats';
import { ON_EDGE_SEC } from '../../base/tolerances';

/** How long phones and beats usually last in a corpus. */
export type Norms = Stored<typeof normsSchema>;
export const normsSchema = v.object({ phones: durationNormsSchema, beats: durationNormsSchema });

/** A pause counts as the log of how many of these it lasts. */
const PAUSE_UNIT_SEC = 0.05;
const [LONG_PAUSE_SEC, LONGEST_PAUSE_SEC] = [2, 20];

export function fitNorms(takes: readonly { take: Take; beats: readonly Beat[] }[]): Norms {
  const phones = takes.flatMap(({ take }) => take.speech.phones.filter(({ kind }) => kind === 'speech'));
  return {
    phones: fitDurations(phones.map(timedPhone)),
    beats: fitDurations(takes.flatMap(({ beats }) => beats.map(timedBeat))),
  };
}

/** The log of how many times longer a beat is than its phones, or else its spelling, lead one to expect. */
export function lengtheningOf(norms: Norms, beat: Beat): number {
  if (!beat.nucleus) return lengthening(norms.beats, timedBeat(beat));
  let usualSec = 0;
  for (const phone of [...beat.onset, beat.nucleus, ...beat.coda])
    usualSec += Math.exp(logDuration(phone) - lengthening(norms.phones, timedPhone(phone)));
  return logDuration(beat) - Math.log(usualSec);
}

export function durationFeatures(
  norms: Norms,
  { words }: Speech,
  beats: readonly Beat[],
): Record<string, Column> {
  const ofPhones = (phones: readonly Phone[]): number =>
    mean(phones.map((phone) => lengthening(norms.phones, timedPhone(phone))));
  const logs = beats.map(logDuration);
  const excess = beats.map((beat) => lengtheningOf(norms, beat));
  const [tempo, spread] = [mean(excess), deviation(excess) + 0.05];
  return {
    ...windowOf('log', logs, [-2, -1, 0, 1, 2]),
    ...windowOf('beat', excess, [-2, -1, 0, 1, 2]),
    ...windowOf(
      'vowel',
      beats.map(({ nucleus }) => ofPhones(nucleus ? [nucleus] : [])),
      [-1, 0, 1],
    ),
    ...windowOf(
      'onset',
      beats.map(({ onset }) => ofPhones(onset)),
      [-1, 0, 1],
    ),
    coda: beats.map(({ coda }) => ofPhones(coda)),
    logVowel: beats.map(({ nucleus }) => (nucleus ? logDuration(nucleus) : NaN)),
    spelling: beats.map((beat) => lengthening(norms.beats, timedBeat(beat))),
    logWord: beats.map(({ word }) => logDuration(words[word])),
    seconds: logs.map(Math.exp),
    tempo: beats.map(() => tempo),
    standardised: excess.map((value) => (value - tempo) / spread),
    phrase: surroundings(excess, WIDE, mean),
    aboveNear: minus(excess, surroundings(excess, NEAR, highest)),
  };
}

export function pauseFeatures({ words }: Speech, beats: readonly Beat[]): Record<string, Column> {
  const pause = beats.map((beat) =>
    Math.log1p(Math.min(LONG_PAUSE_SEC, beat.pauseAfterSec) / PAUSE_UNIT_SEC),
  );
  const has = column(beats, (beat) => beat.pauseAfterSec > 0);
  const [since, until, share] = [beats.map(() => 0), beats.map(() => 0), mean(has)];
  for (let at = 1; at < beats.length; at++) since[at] = has[at - 1] ? 0 : since[at - 1] + 1;
  for (let at = beats.length - 2; at >= 0; at--) until[at] = has[at] ? 0 : until[at + 1] + 1;
  // A syllable that runs across a word's edge, as in French liaison, shows that no phrase ends there.
  const endsWord = column(beats, (beat) => Math.abs(words[beat.word].end - beat.end) < ON_EDGE_SEC);
  return {
    ...windowOf('pause', pause, [-2, -1, 0, 1, 2]),
    long: beats.map((beat) => Math.log1p(Math.min(LONGEST_PAUSE_SEC, beat.pauseAfterSec))),
    has,
    share: beats.map(() => share),
    since: since.map(Math.log1p),
    until: until.map(Math.log1p),
    ...windowOf('endsWord', endsWord, [-1, 0, 1]),
    wordEnd: beats.map((beat) => clamp(words[beat.word].end - beat.end, -0.1, 0.1)),
    wordStart: beats.map((beat) => clamp(words[beat.word].start - beat.start, -0.1, 0.1)),
  };
}

function timedBeat(beat: Beat): Timed {
  return {
    logSec: logDuration(beat),
    factors: [`${beat.spelling}^${beat.tone}${beat.after > 0 ? '-' : ''}`],
  };
}
