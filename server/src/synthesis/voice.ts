import type { Random } from '../base/random';
import { stToHz } from '../base/units';
import { FRAME_STEP_SEC, frameTime, type PitchTrack } from '../signal/acoustics';
import { CONTROL_STEP_SEC, type Controls } from './controls';

export const SAMPLE_RATE = 16_000;
const SAMPLES_PER_STEP = SAMPLE_RATE * CONTROL_STEP_SEC;

const FORMANT_BANDWIDTHS_HZ = [110, 130, 190];
const NOISE_BANDWIDTH_HZ = 1400;
/** The share of a period in which the vocal folds are open. */
const OPEN_QUOTIENT = 0.6;
const VOICE_GAIN = 0.1;
const NOISE_GAIN = 0.3;
const BREATHINESS = 0.06;
const ROOM_NOISE = 0.0008;
const LEAST_AUDIBLE_VOICING = 0.15;

/** A source-filter voice: glottal pulses through three formants in series, plus band-passed noise. */
export function renderVoice(controls: Controls, durationSec: number, random: Random): Float32Array {
  const samples = new Float32Array(Math.round(durationSec * SAMPLE_RATE));
  const formants = FORMANT_BANDWIDTHS_HZ.map((bandwidthHz) => new Resonator(bandwidthHz));
  const [first, second, third] = formants;
  const constriction = new Resonator(NOISE_BANDWIDTH_HZ);
  let phase = 0;
  for (let step = 0; step * SAMPLES_PER_STEP < samples.length; step++) {
    formants.forEach((formant, i) => formant.tune(controls.formantsHz[i][step], 'flat'));
    constriction.tune(controls.noiseHz[step], 'peak');
    const phaseStep = stToHz(controls.pitchSt[step]) / SAMPLE_RATE;
    const voicing = controls.voicing[step] * VOICE_GAIN;
    const noise = controls.noise[step] * NOISE_GAIN;
    const end = Math.min(samples.length, (step + 1) * SAMPLES_PER_STEP);
    for (let i = step * SAMPLES_PER_STEP; i < end; i++) {
      phase += phaseStep;
      if (phase >= 1) phase -= 1;
      const white = 2 * random.next() - 1;
      // The room's noise passes through the filters too, which keeps them out of slow denormal numbers.
      const source = voicing * (glottalPulse(phase, phaseStep) + BREATHINESS * white) + 1e-6 * white;
      samples[i] =
        third.filter(second.filter(first.filter(source))) +
        constriction.filter((noise + 1e-6) * white) +
        ROOM_NOISE * white;
    }
  }
  return samples;
}

/** The F0 that `renderVoice` gives, on the frames that every analysis shares. */
export function truePitch(controls: Controls, durationSec: number): PitchTrack {
  const frameCount = Math.floor((durationSec - 2 * frameTime(0)) / FRAME_STEP_SEC + 1e-6) + 1;
  const hz = Float32Array.from({ length: frameCount }, (_, frame) => {
    const step = Math.floor(frameTime(frame) / CONTROL_STEP_SEC);
    return controls.voicing[step] > LEAST_AUDIBLE_VOICING ? stToHz(controls.pitchSt[step]) : NaN;
  });
  return { hz, doubtful: new Uint8Array(frameCount) };
}

/** The slope of a cubic glottal flow. Its closure is spread over two samples, against aliasing. */
function glottalPulse(phase: number, phaseStep: number): number {
  const open = phase / OPEN_QUOTIENT;
  const slope = open < 1 ? open * (2 - 3 * open) : 0;
  const samplesSinceClosure = (phase - OPEN_QUOTIENT) / phaseStep;
  if (Math.abs(samplesSinceClosure) >= 1) return slope;
  const rounding = (1 - Math.abs(samplesSinceClosure)) ** 2 / 2;
  return open < 1 ? slope + rounding : slope - rounding;
}

/** A two-pole filter. */
export class Resonator {
  private readonly radius: number;
  private gain = 0;
  private feedback = 0;
  private last = 0;
  private beforeLast = 0;

  constructor(bandwidthHz: number) {
    this.radius = Math.exp((-Math.PI * bandwidthHz) / SAMPLE_RATE);
  }

  /** @param unity Where the gain is 1: at 0 Hz (`flat`) or at the resonance (`peak`). */
  tune(hz: number, unity: 'flat' | 'peak'): void {
    const angle = (2 * Math.PI * hz) / SAMPLE_RATE;
    const squared = this.radius ** 2;
    this.feedback = 2 * this.radius * Math.cos(angle);
    this.gain = unity === 'flat' ? 1 - this.feedback + squared : (1 - squared) * Math.sin(angle);
  }

  filter(input: number): number {
    const output =
      this.gain * input + this.feedback * this.last - this.radius * this.radius * this.beforeLast;
    this.beforeLast = this.last;
    this.last = output;
    return output;
  }
}
