import type { ByteSource } from '../acoustics';
import { readHeader, tagAt, viewOf } from './bytes';
import { findChunks, isUnfilledSize } from './chunks';
import { openPcm, type PcmLayout } from './pcm';
import { brokenHeader, type Recording, unsupported } from './recording';

/** By AIFF-C compression type, in lower case: what differs from big-endian integers of the announced width. */
const VARIANTS = new Map<string, Partial<PcmLayout>>([
  ['none', {}],
  ['twos', {}],
  ['in24', {}],
  ['in32', {}],
  ['sowt', { isLittleEndian: true }],
  ['raw ', { coding: 'unsigned' }],
  ['fl32', { coding: 'float', bytesPerSample: 4 }],
  ['fl64', { coding: 'float', bytesPerSample: 8 }],
  ['alaw', { coding: 'a-law', bytesPerSample: 1 }],
  ['ulaw', { coding: 'mu-law', bytesPerSample: 1 }],
]);

export function openAiff(source: ByteSource): Recording {
  const chunks = findChunks(source, false);
  const [common, sound] = [chunks.get('COMM'), chunks.get('SSND')];
  if (!common || !sound)
    throw brokenHeader('AIFF', `it has no ${common ? 'sound' : 'format'} chunk, or is truncated`);
  const hasCompression = tagAt(source.read(8, 4), 0) === 'AIFC';
  const bytes = readHeader(source, common.offset, hasCompression ? 22 : 18, 'AIFF');
  const compression = hasCompression ? tagAt(bytes, 18).toLowerCase() : 'none';
  const variant = VARIANTS.get(compression);
  if (!variant) throw unsupported(`An AIFF file compressed with ${JSON.stringify(compression)}`);

  const fields = viewOf(bytes);
  const channelCount = fields.getUint16(0);
  if (channelCount === 0) throw brokenHeader('AIFF', 'it announces no channels');
  const bytesPerSample = variant.bytesPerSample ?? Math.ceil(fields.getUint16(6) / 8);
  const sampleCount = fields.getUint32(2);
  const isUnfilled = isUnfilledSize(sound.size);
  const paddingBytes = viewOf(readHeader(source, sound.offset, 8, 'AIFF')).getUint32(0);
  return openPcm(source, {
    sampleRate: readExtendedFloat(fields, 8),
    channelCount,
    coding: 'signed',
    bytesPerSample,
    isLittleEndian: false,
    dataOffset: sound.offset + 8 + paddingBytes,
    dataBytes: isUnfilled ? undefined : sampleCount * channelCount * bytesPerSample,
    ...variant,
  });
}

/** An 80-bit IEEE 754 number: a biased exponent, then a 64-bit mantissa whose first bit stands for 1. */
function readExtendedFloat(view: DataView, offset: number): number {
  return Number(view.getBigUint64(offset + 2)) * 2 ** (view.getUint16(offset) - 16_383 - 63);
}
