import { readFileSync } from 'node:fs';
import { Cancellation } from '../../server/src/base/cancel';
import { analyseAudio } from '../../server/src/signal/analyse';
import { readSamples } from '../../server/src/signal/audio';
import { memorySource } from '../../server/src/signal/formats/bytes';

/** The recordings that test/fixtures/audio/make.sh describes. */
export const COMPRESSED = ['stereo.flac', 'stereo.oga', 'stereo.ogg', 'stereo.mp3', 'stereo.opus'];
export const fixture = (name: string) => new Uint8Array(readFileSync(`test/fixtures/audio/${name}`));

export const analyse = (bytes: Uint8Array, options = {}) =>
  analyseAudio(memorySource(bytes), { withCepstra: false, pitch: {}, ...options }, new Cancellation());

export const samplesOf = async (bytes: Uint8Array, channel?: number, range = { start: 0, end: Infinity }) =>
  (await readSamples(memorySource(bytes), range, channel)).samples;

/** Five falling harmonics of an F0 that may change. Silent where it is 0. */
export function tone(hzAt: (sec: number) => number, durationSec: number, rate = 16_000, firstHarmonic = 1) {
  let phase = 0;
  return new Float32Array(Math.round(durationSec * rate)).map((_, index) => {
    const hz = hzAt(index / rate);
    phase += (2 * Math.PI * hz) / rate;
    let sample = 0;
    for (let k = firstHarmonic; hz > 0 && k < firstHarmonic + 5; k++) sample += Math.sin(k * phase) / k;
    return 0.2 * sample;
  });
}

export const cents = (hz: number, expected: number) => Math.abs(1200 * Math.log2(hz / expected));

export function largestDifference(left: ArrayLike<number>, right: ArrayLike<number>) {
  let largest = left.length === right.length ? 0 : Infinity;
  for (let i = 0; i < left.length; i++) largest = Math.max(largest, Math.abs(left[i] - right[i]));
  return largest;
}

function whole(value: number, bytes: number, isLittleEndian: boolean) {
  const buffer = Buffer.alloc(8);
  buffer.writeBigInt64BE(BigInt(value));
  return isLittleEndian ? buffer.subarray(8 - bytes).reverse() : buffer.subarray(8 - bytes);
}

export interface Pcm {
  container: 'RIFF' | 'RIFX' | 'RF64' | 'extensible' | 'AIFF' | 'sowt' | 'SPHERE';
  bytes: number;
  isFloat?: boolean;
  rate: number;
}

/** A writer that shares no code with the readers. */
export function encodePcm(channels: ArrayLike<number>[], { container, bytes, isFloat, rate }: Pcm) {
  const isLittleEndian = container !== 'RIFX' && container !== 'AIFF';
  const isWav = !['AIFF', 'sowt', 'SPHERE'].includes(container);
  const int = (value: number, size: number) => whole(value, size, isLittleEndian && isWav);
  const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
  const chunk = (name: string, body: Buffer) =>
    join(name, int(body.length, 4), body, '\0'.repeat(body.length % 2));
  const encode = (sample: number) => {
    const offset = isWav && bytes === 1 ? 128 : 0;
    if (!isFloat) return whole(Math.round(sample * 2 ** (8 * bytes - 1)) + offset, bytes, isLittleEndian);
    const buffer = Buffer.from((bytes === 4 ? Float32Array : Float64Array).of(sample).buffer);
    return isLittleEndian ? buffer : buffer.reverse();
  };
  const [count, width] = [channels[0].length, channels.length * bytes];
  const data = Buffer.concat(
    Array.from(channels[0]).flatMap((_, i) => channels.map((own) => encode(own[i]))),
  );

  if (container === 'SPHERE') {
    const fields = {
      channel_count: channels.length,
      sample_count: count,
      sample_rate: rate,
      sample_n_bytes: bytes,
    };
    const lines = Object.entries(fields).map(([name, value]) => `${name} -i ${value}\n`);
    return join(`NIST_1A\n   1024\n${lines.join('')}end_head\n`.padEnd(1024), data);
  }
  if (!isWav) {
    const exponent = 31 - Math.clz32(rate);
    const extended = join(int(16_383 + exponent, 2), int(rate * 2 ** (31 - exponent), 4), int(0, 4));
    const coding = container === 'sowt' ? 'sowt' : isFloat ? `fl${8 * bytes}` : '';
    const common = join(int(channels.length, 2), int(count, 4), int(8 * bytes, 2), extended, coding);
    return chunk(
      'FORM',
      join(coding ? 'AIFC' : 'AIFF', chunk('COMM', common), chunk('SSND', join(int(0, 8), data))),
    );
  }
  const code = int(isFloat ? 3 : 1, 2);
  const shape = join(
    int(channels.length, 2),
    int(rate, 4),
    int(rate * width, 4),
    int(width, 2),
    int(8 * bytes, 2),
  );
  const extension = join(int(22, 2), int(8 * bytes, 2), int(0, 4), code, Buffer.alloc(14));
  const format = chunk(
    'fmt ',
    container === 'extensible' ? join(int(0xfffe, 2), shape, extension) : join(code, shape),
  );
  const note = chunk('note', join('odd'));
  if (container !== 'RF64')
    return chunk(isLittleEndian ? 'RIFF' : 'RIFX', join('WAVE', note, format, chunk('data', data), note));
  const sizes = chunk('ds64', join(int(0, 8), int(data.length, 8), int(count, 8), int(0, 4)));
  return join('RF64', int(-1, 4), 'WAVE', sizes, format, 'data', int(-1, 4), data, note);
}
