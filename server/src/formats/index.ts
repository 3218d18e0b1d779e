import { extname } from 'node:path';
import { decodeText } from '../textgrid/encoding';
import { refuseIfTooLarge } from '../textgrid/file';
import type { GridFile } from '../textgrid/grid';
import { delivery } from './delivery';
import type { CompanionFormat, Format } from './format';
import { textGrid } from './textgrid';

export const FORMATS: readonly Format[] = [textGrid, delivery];

export const COMPANION_FORMATS: readonly CompanionFormat[] = FORMATS.flatMap(
  ({ companion }) => companion ?? [],
);

const BY_EXTENSION = new Map(
  FORMATS.flatMap((format) => format.extensions.map((extension) => [`.${extension}`, format])),
);

/** A file with an unknown extension, or none, is taken for a TextGrid. */
export function formatOf(path: string): Format {
  return BY_EXTENSION.get(extname(path).toLowerCase()) ?? textGrid;
}

/** The kind of companion that a file may be, by its name. */
export function companionFormatOf(path: string): CompanionFormat | undefined {
  return COMPANION_FORMATS.find((format) => format.matches(path));
}

export function readFile(format: Format, bytes: Uint8Array, legacyEncoding?: string): GridFile {
  if (format.readBytes) return format.readBytes(bytes, legacyEncoding);
  refuseIfTooLarge(bytes.length);
  const { text, ...storing } = decodeText(bytes, legacyEncoding);
  return { grid: format.read(text, storing.encoding), ...storing };
}
