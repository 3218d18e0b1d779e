import { sum } from '../base/numbers';
import type { Random } from '../base/random';
import { hzToSt } from '../base/units';
import type { Formants } from './phones';
import { type Script, type TimedPhone, type TimedSyllable, variation } from './script';

export const CONTROL_STEP_SEC = 0.005;

/** What drives the voice: one value of each track every CONTROL_STEP_SEC. */
export interface Controls {
  readonly pitchSt: Float32Array;
  readonly formantsHz: readonly Float32Array[];
  readonly voicing: Float32Array;
  readonly noise: Float32Array;
  readonly noiseHz: Float32Array;
}

/** Semitones around the speaker's register at a final's start, middle and end, for tones 1 to 4. */
const TONE_SHAPES = [
  [3, 3, 3],
  [-1.8, -1, 3.8],
  [-2, -5, -4.6],
  [4.6, 1.2, -4.4],
];
const DIPPING_THIRD_TONE = [-2.5, -5.5, -1.5];
/** A neutral tone takes its height from the tone before it, 1 to 5. */
const NEUTRAL_SHAPES = [
  [0.5, -1.5, -3],
  [2, 0, -2],
  [-2, 0, 0.8],
  [-3.5, -4, -4.5],
  [-2.5, -3, -3.5],
];

const PHRASE_ONSET_ST = 1.6;
const DECLINATION_ST_PER_SYLLABLE = 0.32;
/** The share of the declination so far that a break undoes, by its level. */
const RESET = [0, 0.05, 0.55, 1, 1];
const PROMINENT = { range: 1.3, raiseSt: 0.9, gain: 1.6 };

export function planControls(script: Script, random: Random): Controls {
  const track = (): Float32Array => new Float32Array(stepAt(script.durationSec) + 1);
  const controls = {
    pitchSt: track(),
    formantsHz: [track(), track(), track()],
    voicing: track(),
    noise: track(),
    noiseHz: track(),
  };
  let registerSt = PHRASE_ONSET_ST;
  script.syllables.forEach((syllable, i) => {
    const previous: TimedSyllable | undefined = script.syllables[i - 1];
    const from = stepAt(previous?.end ?? 0);
    const shape = toneShape(syllable, previous, random);
    const baseSt = hzToSt(script.speaker.meanHz) + registerSt;
    drawTone(controls.pitchSt, from, syllable, shape, baseSt);

    // The voice fades as its pitch declines.
    const stress = syllable.isProminent ? PROMINENT.gain : syllable.tone === 5 ? 0.75 : 1;
    const gain = stress * 1.05 ** registerSt * variation(random, 0.1);
    articulate(controls, from, syllable, gain, script.speaker.formantScale * variation(random, 0.02));

    registerSt -= DECLINATION_ST_PER_SYLLABLE;
    registerSt += (PHRASE_ONSET_ST - registerSt) * RESET[syllable.breakAfter];
  });
  const silence = stepAt(script.syllables[script.syllables.length - 1].end);
  for (const held of [controls.pitchSt, ...controls.formantsHz]) held.fill(held[silence - 1], silence);

  smooth(controls.pitchSt, 0.018);
  for (const formant of controls.formantsHz) smooth(formant, 0.01);
  smooth(controls.voicing, 0.003);
  return controls;
}

function toneShape(syllable: TimedSyllable, previous: TimedSyllable | undefined, random: Random): number[] {
  let shape = syllable.shape ?? TONE_SHAPES[syllable.tone - 1] ?? NEUTRAL_SHAPES[(previous?.tone ?? 5) - 1];
  if (syllable.tone === 3 && syllable.breakAfter >= 3) shape = DIPPING_THIRD_TONE;
  const range = (syllable.isProminent ? PROMINENT.range : 1) * variation(random, 0.12);
  const shiftSt = (syllable.isProminent ? PROMINENT.raiseSt : 0) + random.normal(0, 0.35);
  return shape.map((st) => st * range + shiftSt + random.normal(0, 0.25));
}

/** The tone's first target is held through the pause and the initial before its final. */
function drawTone(
  pitchSt: Float32Array,
  from: number,
  { final }: TimedSyllable,
  [first, middle, last]: readonly number[],
  baseSt: number,
): void {
  const [start, end] = [stepAt(final.start), stepAt(final.end)];
  pitchSt.fill(baseSt + first, from, start);
  for (let step = start; step < end; step++) {
    const halves = (2 * (step - start)) / (end - start);
    const st = halves < 1 ? first + (middle - first) * halves : middle + (last - middle) * (halves - 1);
    pitchSt[step] = baseSt + st;
  }
}

function articulate(
  controls: Controls,
  from: number,
  { initial, final }: TimedSyllable,
  gain: number,
  formantScale: number,
): void {
  const setFormants = (formants: Formants | undefined, start: number, end: number): void =>
    formants?.forEach((hz, i) => controls.formantsHz[i].fill(hz * formantScale, start, end));
  const drawPhone = ({ model: { gestures }, start, end }: TimedPhone): void => {
    const secPerWeight = (end - start) / sum(gestures.map((gesture) => gesture.weight));
    let now = start;
    for (const gesture of gestures) {
      const first = stepAt(now);
      now += gesture.weight * secPerWeight;
      const next = stepAt(gesture === gestures.at(-1) ? end : now);
      setFormants(gesture.formants, first, next);
      controls.voicing.fill(gesture.voicing * gain, first, next);
      controls.noise.fill(gesture.noise * gain, first, next);
      controls.noiseHz.fill(gesture.noiseHz, first, next);
    }
  };
  setFormants(final.model.gestures[0].formants, from, stepAt(final.end));
  if (initial) drawPhone(initial);
  drawPhone(final);
}

/** A one-pole filter run both ways, in place, so that nothing is moved in time. */
export function smooth(track: Float32Array, timeConstant: number, step = CONTROL_STEP_SEC): Float32Array {
  const keep = Math.exp(-step / timeConstant);
  for (let i = 1; i < track.length; i++) track[i] += keep * (track[i - 1] - track[i]);
  for (let i = track.length - 2; i >= 0; i--) track[i] += keep * (track[i + 1] - track[i]);
  return track;
}

function stepAt(sec: number): number {
  return Math.round(sec / CONTROL_STEP_SEC);
}
