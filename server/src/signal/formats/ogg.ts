import type { ByteSource } from '../acoustics';
import { tagAt, viewOf } from './bytes';
import { parseStreamInfo } from './flac';
import { findPages, isIntact, type OggPage } from './ogg-pages';
import {
  type Block,
  brokenHeader,
  pickChannel,
  type Recording,
  type Selection,
  unsupported,
} from './recording';

interface Decoded {
  readonly channelData: Float32Array[];
  readonly samplesDecoded: number;
}

interface Decoder {
  readonly ready: Promise<void>;
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  /** Gives what is left, and makes the decoder ready for a new stream. */
  flush(): Promise<Decoded>;
  free(): void;
}

interface Codec {
  readonly sampleRate: number;
  readonly channelCount: number;
  /** Samples at the start that granule positions count but the decoder drops. */
  readonly preSkip: number;
  /** The most samples that a packet can hold. */
  readonly longestPacket: number;
  load(): Promise<Decoder>;
}

interface OggStream {
  readonly source: ByteSource;
  readonly codec: Codec;
  readonly headers: readonly OggPage[];
  readonly sound: readonly OggPage[];
}

/** Decoders settle well within this time after a jump. */
const WARM_UP_SEC = 0.5;

/** Vorbis, Opus or FLAC in an Ogg file. */
export function openOgg(source: ByteSource): Recording {
  const allPages = findPages(source);
  if (allPages.length === 0) throw brokenHeader('Ogg', 'the file is truncated before its first sample');
  const [first, ...others] = allPages
    .filter((page) => page.isFirst)
    .flatMap(({ offset, headerBytes, byteCount, serial }) => {
      const codec = identify(source.read(offset + headerBytes, byteCount - headerBytes));
      return codec ? [{ codec, serial }] : [];
    });
  if (!first) throw unsupported('An Ogg file without Vorbis, Opus or FLAC audio');
  const { codec, serial } = first;
  const pages = untilTimeJumps(
    allPages.filter((page) => page.serial === serial),
    codec,
  );
  const headerCount = pages.findLastIndex((page) => page.granule === 0) + 1;
  const stream = { source, codec, headers: pages.slice(0, headerCount), sound: pages.slice(headerCount) };

  const sampleCount = Math.max(0, (pages.findLast((page) => page.granule > 0)?.granule ?? 0) - codec.preSkip);
  const end = `${(sampleCount / codec.sampleRate).toFixed(2)} s`;
  let damage: string | undefined;
  if (others.length > 0) damage = `the file holds several audio streams, and only the first (${end}) is read`;
  if (!pages.some((page) => page.isLast)) damage = `the file is truncated or damaged at ${end}`;
  const { sampleRate, channelCount } = codec;
  return { sampleRate, channelCount, sampleCount, damage, read: (selection) => decode(stream, selection) };
}

/** A page that claims more samples than its packets can hold is damaged, and must not make the recording hours long. */
function untilTimeJumps(pages: OggPage[], { longestPacket }: Codec): OggPage[] {
  let reached = 0;
  for (const [index, { granule, packetCount }] of pages.entries()) {
    if (granule > reached + packetCount * longestPacket) return pages.slice(0, index);
    reached = Math.max(reached, granule);
  }
  return pages;
}

function identify(packet: Uint8Array): Codec | undefined {
  if (packet.length < 19) return undefined;
  if (tagAt(packet, 0, 7) === '\x01vorbis') {
    return {
      sampleRate: viewOf(packet).getUint32(12, true),
      channelCount: packet[11],
      preSkip: 0,
      longestPacket: 4096,
      load: async () => new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder(),
    };
  }
  if (tagAt(packet, 0, 8) === 'OpusHead') {
    return {
      sampleRate: 48_000,
      channelCount: packet[9],
      preSkip: viewOf(packet).getUint16(10, true),
      longestPacket: 5760,
      load: async () => new (await import('ogg-opus-decoder')).OggOpusDecoder(),
    };
  }
  if (tagAt(packet, 0, 5) !== '\x7fFLAC') return undefined;
  const { sampleRate, channelCount, blockSize } = parseStreamInfo(packet.subarray(17));
  const load = async (): Promise<Decoder> => new (await import('@wasm-audio-decoders/flac')).FLACDecoder();
  return { sampleRate, channelCount, preSkip: 0, longestPacket: blockSize, load };
}

async function* decode(stream: OggStream, { from, to, channel }: Selection): AsyncIterable<Block> {
  const { codec, headers, sound } = stream;
  const warmUpFrom = from - WARM_UP_SEC * codec.sampleRate;
  const entry = sound.findLastIndex((page) => isEntry(page) && page.granule < warmUpFrom);
  const exit = sound.findIndex((page) => page.granule - codec.preSkip > to);
  const pages = sound.slice(Math.max(0, entry), exit < 0 ? undefined : exit + 1);
  const decoder = await codec.load();
  await decoder.ready;
  try {
    for (const run of intactRuns(stream, pages)) {
      let start = 0;
      if (run[0] !== sound[0]) {
        // A page tells where its samples end, so decoding it alone shows where they start.
        start = run[0].granule - codec.preSkip;
        for await (const part of decodePages(stream, decoder, [...headers, run[0]]))
          start -= part.samplesDecoded;
      }
      for await (const part of decodePages(stream, decoder, [...headers, ...run])) {
        if (part.samplesDecoded === 0) continue;
        yield { start, samples: pickChannel(part.channelData, channel) };
        start += part.samplesDecoded;
        if (start >= to) return;
      }
    }
  } finally {
    decoder.free();
  }
}

/** Whether decoding can start here. The last page may count fewer samples than it holds. */
function isEntry({ continuesPacket, granule, isLast }: OggPage): boolean {
  return !continuesPacket && granule > 0 && !isLast;
}

/** The decoders verify no page, and drop a packet that they cannot read, which would move all later times. */
function* intactRuns({ source, sound }: OggStream, pages: readonly OggPage[]): Iterable<OggPage[]> {
  let run: OggPage[] = [];
  for (const page of pages) {
    if (!isIntact(source, page)) {
      if (run.length > 0) yield run;
      run = [];
    } else if (run.length > 0 || page === sound[0] || isEntry(page)) run.push(page);
  }
  if (run.length > 0) yield run;
}

async function* decodePages(
  { source }: OggStream,
  decoder: Decoder,
  pages: OggPage[],
): AsyncIterable<Decoded> {
  for (const { offset, byteCount } of pages) yield await decoder.decode(source.read(offset, byteCount));
  yield await decoder.flush();
}
