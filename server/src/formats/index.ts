import { extname } from 'node:path';
import { groupBy } from '../base/collections';
import { decodeText } from '../textgrid/encoding';
import { refuseIfTooLarge } from '../textgrid/file';
import type { GridFile } from '../textgrid/grid';
import { ctm } from './ctm';
import { delivery } from './delivery';
import { elan } from './elan';
import { festival } from './festival';
import type { CompanionFormat, Format } from './format';
import { htk } from './htk';
import { srt } from './srt';
import { textGrid } from './textgrid';
import { timit } from './timit';
import { webVtt } from './webvtt';
import { whisper } from './whisper';

export const FORMATS: readonly Format[] = [
  textGrid,
  delivery,
  elan,
  festival,
  timit,
  htk,
  ctm,
  whisper,
  srt,
  webVtt,
];

export const COMPANION_FORMATS: readonly CompanionFormat[] = FORMATS.flatMap(
  ({ companion }) => companion ?? [],
);

/** XML takes some twenty times its size in memory. An hour of words and phones in ELAN has about 25 MB. */
const MAX_FOREIGN_BYTES = 100 * 2 ** 20;
const PRAAT_HEADER = /^.{0,20}oo(?:Text|Binary)File|^"Praat /;
const BY_EXTENSION = groupBy(
  FORMATS.flatMap((format) => format.extensions.map((extension) => ({ extension, format }))),
  ({ extension }) => `.${extension}`,
);

/** By a file's extension and, where that leaves a doubt, its text. Any other file is taken for a TextGrid. */
export function formatOf(path: string, text = ''): Format {
  const candidates = BY_EXTENSION.get(extname(path).toLowerCase());
  const found = candidates?.find((each) => each.format.recognises?.(text) ?? true) ?? candidates?.[0];
  const format = found?.format ?? textGrid;
  return format.isImported && PRAAT_HEADER.test(text) ? textGrid : format;
}

/** The kind of companion that a file may be, by its name. */
export function companionFormatOf(path: string): CompanionFormat | undefined {
  return COMPANION_FORMATS.find((format) => format.matches(path));
}

/** @param format In place of the one that the file's name and text suggest. */
export function readFile(
  path: string,
  bytes: Uint8Array,
  legacyEncoding?: string,
  format?: Format,
): GridFile {
  const { readBytes } = format ?? formatOf(path);
  if (readBytes) return readBytes(bytes, legacyEncoding);
  refuseIfTooLarge(bytes.length, MAX_FOREIGN_BYTES);
  const { text, ...storing } = decodeText(bytes, legacyEncoding);
  return { grid: (format ?? formatOf(path, text)).read(text, storing.encoding), ...storing };
}
