// Studio recordings made worse, with sox. The voicing network was trained on none of these noises or rooms.
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deviation } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { encodeWav } from '../../server/src/signal/wav';
import { corpusPath } from './corpora';

const RATE = 16_000;

function sox(inputs: string[], ...effects: string[]) {
  const args = ['-V1', '-R', ...inputs, '-t', 'f32', '-r', `${RATE}`, '-c', '1', '-', ...effects];
  return new Float32Array(new Uint8Array(execFileSync('sox', args, { maxBuffer: 2 ** 28 })).buffer);
}

function mixed(speech: Float32Array, noise: Float32Array, signalToNoiseDb: number) {
  const gain = deviation(speech) / deviation(noise) / 10 ** (signalToNoiseDb / 20);
  return speech.map((sample, i) => sample + gain * noise[i]);
}

/** Each gives a function that degrades one recording. */
const CONDITIONS = {
  Clean: () => (path) => sox([path]),
  'Pink noise, 5 dB': () => (path) => {
    const speech = sox([path]);
    const noise = sox(['-n'], 'synth', `${speech.length / RATE + 1}`, 'pinknoise', 'highpass', '30');
    return mixed(speech, noise, 5);
  },
  Telephone: () => (path) => sox([path], 'gain', '-6', 'sinc', '300-3400'),
  'Six other voices, 10 dB': (random: Random) => {
    const folder = corpusPath('english-tunes');
    const talkers = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.flac'))
      .sort()
      .filter((_, at) => at % 10 === 0)
      .flatMap((name) => [...sox([join(folder, name)], 'norm', '-6')]);
    return (path) => {
      const speech = sox([path]);
      const offsets = Array.from({ length: 6 }, () => random.below(talkers.length));
      const crowd = speech.map((_, i) =>
        offsets.reduce((sum, at) => sum + talkers[(at + i) % talkers.length], 0),
      );
      return mixed(speech, crowd, 10);
    };
  },
  // It rings for half a second, and its echoes together are 3 dB below the direct sound.
  'An echoing room': (random: Random, folder: string) => {
    const echoes = Array.from({ length: RATE / 2 }, (_, i) =>
      i < RATE / 200 ? 0 : random.normal(0, 1000 ** ((-2 * i) / RATE)),
    );
    const gain = Math.SQRT1_2 / Math.hypot(...echoes);
    // sox takes the middle of a filter for its time 0.
    const filter = [...echoes.slice(1).fill(0), 1, ...echoes.slice(1).map((echo) => gain * echo)];
    writeFileSync(join(folder, 'room.fir'), filter.join('\n'));
    return (path) => sox([path], 'gain', '-12', 'rate', `${RATE}`, 'fir', join(folder, 'room.fir'));
  },
};

export const CONDITION_NAMES = Object.keys(CONDITIONS);

/** Writes each recording into a folder as WAV, under one condition. */
export function degrade(recordings: { path: string }[], condition: string, folder: string) {
  const samplesOf = CONDITIONS[condition](new Random(1), folder);
  for (const { path } of recordings) {
    const samples = samplesOf(path);
    const gain = 0.03 / deviation(samples);
    writeFileSync(
      join(folder, `${basename(path, '.flac')}.wav`),
      encodeWav(
        samples.map((sample) => gain * sample),
        RATE,
      ),
    );
  }
  return folder;
}
