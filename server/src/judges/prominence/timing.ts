import * as v from 'valibot';
import { clamp, deviation, mean } from '../../base/numbers';
import {
  type DurationNorms,
  fitDurations,
  lengthening,
  logDuration,
  type Timed,
  timedPhone,
} from '../../prosody/durations';
import type { Phone, Speech } from '../../prosody/speech';
import { type Beat, beatsOf } from './beats';
import { type Column, column, minus, shifted, surroundings } from './columns';
import { NEAR, WIDE } from './sound';

/** How long phones and beats usually last in a corpus. */
export interface Norms {
  readonly phones: DurationNorms;
  readonly beats: DurationNorms;
}

const finite = v.pipe(v.number(), v.finite());
const durationsSchema = v.object({ meanLog: finite, effects: v.map(v.string(), finite) });
export const normsSchema: v.GenericSchema<unknown, Norms> = v.object({
  phones: durationsSchema,
  beats: durationsSchema,
});

/** A pause counts as the log of how many of these it lasts. */
const PAUSE_UNIT_SEC = 0.05;
const [LONG_PAUSE_SEC, LONGEST_PAUSE_SEC] = [2, 20];
/** A word's edge this close to a beat's is the same edge. */
const SAME_EDGE_SEC = 0.005;

export function fitNorms(speeches: readonly Speech[]): Norms {
  return {
    phones: fitDurations(
      speeches.flatMap(({ phones }) => phones.filter(({ kind }) => kind === 'speech').map(timedPhone)),
    ),
    beats: fitDurations(speeches.flatMap((speech) => beatsOf(speech).map(timedBeat))),
  };
}

/** The log of how many times longer a beat is than its phones, or else its spelling, lead one to expect. */
export function stretchOf(norms: Norms, beat: Beat): number {
  if (!beat.nucleus) return lengthening(norms.beats, timedBeat(beat));
  let usualSec = 0;
  for (const phone of [...beat.onset, beat.nucleus, ...beat.coda])
    usualSec += Math.exp(logDuration(phone) - lengthening(norms.phones, timedPhone(phone)));
  return logDuration(beat) - Math.log(usualSec);
}

export function timingColumns(norms: Norms, speech: Speech): Column[] {
  const beats = beatsOf(speech);
  const ofPhones = (phones: readonly Phone[]): number =>
    mean(phones.map((phone) => lengthening(norms.phones, timedPhone(phone))));
  const duration = column(beats, logDuration);
  const stretch = column(beats, (beat) => stretchOf(norms, beat));
  const nucleus = column(beats, (beat) => ofPhones(beat.nucleus ? [beat.nucleus] : []));
  const onset = column(beats, (beat) => ofPhones(beat.onset));
  const [tempo, spread] = [mean(stretch), deviation(stretch) + 0.05];
  return [
    ...[-2, -1, 0, 1, 2].flatMap((step) => [shifted(duration, step), shifted(stretch, step)]),
    ...[-1, 0, 1].flatMap((step) => [shifted(nucleus, step), shifted(onset, step)]),
    column(beats, (beat) => ofPhones(beat.coda)),
    column(beats, (beat) => (beat.nucleus ? logDuration(beat.nucleus) : NaN)),
    column(beats, (beat) => lengthening(norms.beats, timedBeat(beat))),
    column(beats, (beat) => logDuration(speech.words[beat.word])),
    duration.map(Math.exp),
    stretch.map(() => tempo),
    stretch.map((value) => (value - tempo) / spread),
    surroundings(stretch, WIDE).mean,
    minus(stretch, surroundings(stretch, NEAR).max),
    ...pauseColumns(beats),
    ...edgeColumns(beats, speech),
  ];
}

function timedBeat(beat: Beat): Timed {
  return {
    logSec: logDuration(beat),
    factors: [`${beat.spelling}^${beat.tone}${beat.after > 0 ? '-' : ''}`],
  };
}

function pauseColumns(beats: readonly Beat[]): Column[] {
  const pause = column(beats, (beat) =>
    Math.log1p(Math.min(LONG_PAUSE_SEC, beat.pauseAfterSec) / PAUSE_UNIT_SEC),
  );
  const isPaused = column(beats, (beat) => beat.pauseAfterSec > 0);
  const [since, until] = [new Float32Array(beats.length), new Float32Array(beats.length)];
  for (let at = 1; at < beats.length; at++) since[at] = isPaused[at - 1] ? 0 : since[at - 1] + 1;
  for (let at = beats.length - 2; at >= 0; at--) until[at] = isPaused[at] ? 0 : until[at + 1] + 1;
  const pausedShare = mean(isPaused);
  return [
    ...[-2, -1, 0, 1, 2].map((step) => shifted(pause, step)),
    column(beats, (beat) => Math.log1p(Math.min(LONGEST_PAUSE_SEC, beat.pauseAfterSec))),
    isPaused,
    isPaused.map(() => pausedShare),
    since.map(Math.log1p),
    until.map(Math.log1p),
  ];
}

/** A syllable that runs across a word's edge, as in French liaison, shows that no phrase ends there. */
function edgeColumns(beats: readonly Beat[], { words }: Speech): Column[] {
  const endsWord = column(beats, (beat) => Math.abs(words[beat.word].end - beat.end) < SAME_EDGE_SEC);
  return [
    ...[-1, 0, 1].map((step) => shifted(endsWord, step)),
    column(beats, (beat) => clamp(words[beat.word].end - beat.end, -0.1, 0.1)),
    column(beats, (beat) => clamp(words[beat.word].start - beat.start, -0.1, 0.1)),
  ];
}
