import { clamp } from '../base/numbers';

const HEADER_BYTES = 44;
const FULL_SCALE = 2 ** 15;

/** A mono 16-bit WAV file. Samples beyond -1 and 1 are clipped. */
export function encodeWav(samples: ArrayLike<number>, sampleRate: number): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + 2 * samples.length);
  const view = new DataView(bytes.buffer);
  const writeTag = (offset: number, tag: string): void => bytes.set(new TextEncoder().encode(tag), offset);
  writeTag(0, 'RIFF');
  view.setUint32(4, bytes.length - 8, true);
  writeTag(8, 'WAVEfmt ');
  view.setUint32(16, 16, true); // size of the format chunk
  view.setUint16(20, 1, true); // PCM
  view.setUint16(22, 1, true); // channels
  view.setUint32(24, Math.round(sampleRate), true);
  view.setUint32(28, 2 * Math.round(sampleRate), true); // bytes a second
  view.setUint16(32, 2, true); // bytes a sample
  view.setUint16(34, 16, true); // bits a sample
  writeTag(36, 'data');
  view.setUint32(40, 2 * samples.length, true);
  for (let i = 0; i < samples.length; i++) {
    view.setInt16(
      HEADER_BYTES + 2 * i,
      clamp(Math.round(samples[i] * FULL_SCALE), -FULL_SCALE, FULL_SCALE - 1),
      true,
    );
  }
  return bytes;
}
