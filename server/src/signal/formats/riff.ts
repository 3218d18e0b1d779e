import type { ByteSource } from '../acoustics';
import { readHeader, tagAt, viewOf } from './bytes';
import { type Chunk, findChunks, isUnfilledSize } from './chunks';
import { type Coding, openPcm } from './pcm';
import { brokenHeader, type Recording, unsupported } from './recording';

const EXTENSIBLE = 0xfffe;
const CODINGS: Partial<Record<number, Coding>> = { 1: 'signed', 3: 'float', 6: 'a-law', 7: 'mu-law' };
const COMPRESSIONS: Partial<Record<number, string>> = {
  2: 'ADPCM',
  0x11: 'IMA ADPCM',
  0x31: 'GSM',
  0x55: 'MP3',
};

/** WAV: RIFF, its big-endian twin RIFX, and RF64 or BW64 for files over 4 GB. */
export function openWav(source: ByteSource): Recording {
  const isLittleEndian = tagAt(source.read(0, 4), 0) !== 'RIFX';
  const chunks = findChunks(source, isLittleEndian);
  const [format, data] = [chunks.get('fmt '), chunks.get('data')];
  if (!format || !data)
    throw brokenHeader('WAV', `it has no ${format ? 'data' : 'format'} chunk, or is truncated`);
  const fields = viewOf(readHeader(source, format.offset, format.size >= 26 ? 26 : 16, 'WAV'));
  const field = (offset: number): number => fields.getUint16(offset, isLittleEndian);

  const code = field(0) === EXTENSIBLE && format.size >= 26 ? field(24) : field(0);
  const coding = CODINGS[code];
  if (!coding) throw unsupported(`A WAV file compressed with ${COMPRESSIONS[code] ?? `codec ${code}`}`);
  const channelCount = field(2);
  if (channelCount === 0) throw brokenHeader('WAV', 'it announces no channels');
  // The block size counts the padding of, say, 24 bits stored in 32.
  const bytesPerSample = Math.max(Math.ceil(field(14) / 8), Math.floor(field(12) / channelCount));
  return openPcm(source, {
    sampleRate: fields.getUint32(4, isLittleEndian),
    channelCount,
    coding: coding === 'signed' && bytesPerSample === 1 ? 'unsigned' : coding,
    bytesPerSample,
    isLittleEndian,
    dataOffset: data.offset,
    dataBytes: dataSize(source, data, chunks),
  });
}

function dataSize(source: ByteSource, data: Chunk, chunks: ReadonlyMap<string, Chunk>): number | undefined {
  const longSizes = chunks.get('ds64');
  if (longSizes) {
    const size = viewOf(readHeader(source, longSizes.offset + 8, 8, 'WAV')).getBigInt64(0, true);
    return size > 0 ? Number(size) : undefined;
  }
  const isFollowedByTags = data.size === 0 && chunks.get('LIST')?.offset === data.offset + 8;
  return isUnfilledSize(data.size) && !isFollowedByTags ? undefined : data.size;
}
