import type { ByteSource } from '../acoustics';
import { readHeader, tagAt } from './bytes';
import { type Coding, openPcm } from './pcm';
import { brokenHeader, type Recording, unsupported } from './recording';

const CODINGS = new Map<string, Coding>([
  ['pcm', 'signed'],
  ['alaw', 'a-law'],
  ['ulaw', 'mu-law'],
  ['mu-law', 'mu-law'],
]);

/** NIST SPHERE, the format of TIMIT's ".wav" files. Its header is text: a name, a type and a value on each line. */
export function openSphere(source: ByteSource): Recording {
  const header = tagAt(readHeader(source, 0, 1024, 'SPHERE'), 0, 1024);
  const field = (name: string): string | undefined =>
    new RegExp(`^${name} -\\w+ (\\S+)`, 'm').exec(header)?.[1];
  const count = (text: string | undefined, name: string): number => {
    const value = Number(text);
    if (!Number.isSafeInteger(value) || value <= 0) throw brokenHeader('SPHERE', `it gives no ${name}`);
    return value;
  };
  const codingName = field('sample_coding') ?? 'pcm';
  const coding = CODINGS.get(codingName);
  if (!coding) throw unsupported(`A SPHERE file coded as ${JSON.stringify(codingName)}`);
  const channelCount = count(field('channel_count'), 'channel count');
  const bytesPerSample = count(field('sample_n_bytes'), 'sample size');
  return openPcm(source, {
    sampleRate: Number(field('sample_rate')),
    channelCount,
    coding,
    bytesPerSample,
    isLittleEndian: field('sample_byte_format') !== '10',
    dataOffset: count(header.slice(8, 16), 'header size'),
    dataBytes: count(field('sample_count'), 'sample count') * channelCount * bytesPerSample,
  });
}
