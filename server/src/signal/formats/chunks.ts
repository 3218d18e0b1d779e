import type { ByteSource } from '../acoustics';
import { ReadAhead, tagAt, viewOf } from './bytes';

export interface Chunk {
  /** Of the content, after the name and the size. */
  readonly offset: number;
  readonly size: number;
}

/** Real files have a dozen. The limit ends the walk through a file of zeros. */
const MOST_CHUNKS = 1000;

/** What recorders, and programs that write to a pipe, leave in place of a size. SoX rounds its own to whole samples. */
export function isUnfilledSize(size: number): boolean {
  const isSoxSize = [0x7f000000, 0x7ffff000].some((own) => Math.abs(size - own) < 512);
  return isSoxSize || [0, 0x7fffffff, 0x80000000, 0xffffffff].includes(size);
}

/** The first chunk of each name in a RIFF or IFF file. */
export function findChunks(source: ByteSource, isLittleEndian: boolean): Map<string, Chunk> {
  const reader = new ReadAhead(source, 512);
  const chunks = new Map<string, Chunk>();
  for (let offset = 12, count = 0; offset + 8 <= source.size && count < MOST_CHUNKS; count++) {
    const header = reader.read(offset, 8);
    const size = viewOf(header).getUint32(4, isLittleEndian);
    const name = tagAt(header, 0);
    if (!chunks.has(name)) chunks.set(name, { offset: offset + 8, size });
    offset += 8 + size;
    // A chunk of odd size is followed by a zero, which some writers leave out.
    if (size % 2 === 1 && reader.read(offset, 1)[0] === 0) offset++;
  }
  return chunks;
}
