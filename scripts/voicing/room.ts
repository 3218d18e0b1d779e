import { deviation } from '../../server/src/base/numbers';
import type { Random } from '../../server/src/base/random';
import { SAMPLE_RATE } from '../../server/src/synthesis/voice';
import { between, gainOf } from './babble';

/** Speech as some room, microphone and mains supply would leave it, scaled to an ordinary level. */
export function record(random: Random, speech: Float32Array): Float32Array {
  const range = (low: number, high: number): number => between(random, low, high);
  const white = (): Float32Array => speech.map(() => random.next() - 0.5);
  const samples = speech.slice();
  const add = mixerInto(samples);

  add(reverberation(random, speech, range(0.08, 0.5)), range(-40, -10));
  add(lowPassed(white(), range(200, 8000)), random.next() < 0.2 ? range(-28, -8) : range(-60, -28));
  if (random.next() < 0.4) add(lowPassed(lowPassed(white(), range(15, 120)), range(40, 200)), range(-45, -8));
  if (random.next() < 0.2) add(hum(random, speech.length), range(-45, -15));
  // A close microphone raises the bass.
  if (random.next() < 0.5) add(lowPassed(speech, range(100, 400)), range(-10, 3));
  // Some recordings have the band of a telephone.
  const cutoffHz = random.next() < 0.15 ? range(150, 350) : range(10, 100);
  for (let order = 0; order < 2; order++)
    lowPassed(samples, cutoffHz).forEach((low, i) => (samples[i] -= low));
  const scale = 0.04 / deviation(samples);
  return samples.map((sample) => sample * scale);
}

/** Speech as the field may leave it: far from the microphone, among other talkers, in loud noise, or without its bass. */
export function inTheField(
  random: Random,
  speech: Float32Array,
  otherVoices: readonly Float32Array[],
): Float32Array {
  const range = (low: number, high: number): number => between(random, low, high);
  const samples = speech.slice();
  const add = mixerInto(samples);
  if (random.next() < 0.11) add(reverberation(random, speech, range(0.25, 0.9), 16), range(-10, 2));
  if (random.next() < 0.09) add(crowd(random, otherVoices, speech.length), range(-22, -6));
  if (random.next() < 0.1)
    add(
      lowPassed(
        speech.map(() => random.next() - 0.5),
        range(100, 4000),
      ),
      range(-14, -2),
    );
  for (let order = random.next() < 0.06 ? 3 : 0; order > 0; order--)
    lowPassed(samples, 300).forEach((low, i) => (samples[i] -= low));
  return samples;
}

/** Gives a function that adds a sound, at a level relative to what `samples` first held. */
function mixerInto(samples: Float32Array): (sound: Float32Array, db: number) => void {
  const level = deviation(samples);
  return (sound, db) => {
    const gain = (gainOf(db) * level) / deviation(sound);
    for (let i = 0; i < samples.length; i++) samples[i] += gain * sound[i];
  };
}

/** From two to ten talkers, at levels of their own. */
function crowd(random: Random, voices: readonly Float32Array[], length: number): Float32Array {
  const total = new Float32Array(length);
  for (let left = 2 + random.below(9); left > 0; left--) {
    const voice = random.pick(voices);
    const [gain, offset] = [gainOf(between(random, -6, 0)) / deviation(voice), random.below(voice.length)];
    for (let i = 0; i < length; i++) total[i] += gain * voice[(offset + i) % voice.length];
  }
  return total;
}

/** Feedback delays of unrelated lengths, which lose 60 dB in `decaySec`. */
function reverberation(random: Random, speech: Float32Array, decaySec: number, wallCount = 8): Float32Array {
  const total = new Float32Array(speech.length);
  for (let wall = 0; wall < wallCount; wall++) {
    const delay = Math.round(between(random, 0.004, 0.005 * wallCount) * SAMPLE_RATE);
    const gain = (wall % 2 ? 1 : -1) * gainOf((-60 * delay) / SAMPLE_RATE / decaySec);
    const echo = new Float32Array(speech.length);
    for (let i = delay; i < speech.length; i++)
      total[i] += echo[i] = gain * (speech[i - delay] + echo[i - delay]);
  }
  return total;
}

function hum(random: Random, length: number): Float32Array {
  const step = (2 * Math.PI * random.pick([50, 60])) / SAMPLE_RATE;
  const [first, second, third] = [0, 1, 2].map(() => gainOf(between(random, -20, 0)));
  return new Float32Array(length).map(
    (_, i) => first * Math.sin(step * i) + second * Math.sin(2 * step * i) + third * Math.sin(3 * step * i),
  );
}

function lowPassed(samples: Float32Array, cutoffHz: number): Float32Array {
  const share = 1 - Math.exp((-2 * Math.PI * cutoffHz) / SAMPLE_RATE);
  const result = new Float32Array(samples.length);
  for (let i = 0, last = 0; i < samples.length; i++) result[i] = last += share * (samples[i] - last);
  return result;
}
