import {
  bytesOf,
  decode,
  decodeText,
  FALLBACK_ENCODING,
  isUnicode,
  isWide,
  lackingCharacter,
  type Storing,
  UTF8,
} from '../encoding';
import { asBuffer } from '../binary-reader';
import { mention } from '../spelling';
import { carryOver } from './carry-over';

/** A file's text in an editor, which has unified its line ends and may have misread its encoding. */
export interface EditedFile {
  readonly original: Uint8Array;
  readonly legacyEncoding?: string;
  readonly text: string;
  /** The encoding in which the editor last read the file. */
  readonly readAs?: string;
  /** False where the user chose another kind of line end. */
  readonly keepsLineEnds?: boolean;
  /** Set where the user asked for another encoding. */
  readonly convertTo?: Storing;
}

export interface Resaved {
  readonly bytes: Buffer;
  /** A typed character that the file's encoding lacks, for whose sake the bytes are UTF-8. */
  readonly lacking?: string;
}

/** The original bytes, but for what was typed. */
export function resave(file: EditedFile): Resaved {
  const { text: edited, keepsLineEnds, convertTo } = file;
  const original = asBuffer(file.original);
  const { text: stored, ...storing } = decodeText(original, file.legacyEncoding);
  const misreadings = (isWide(storing.encoding) ? [] : ['utf-8', FALLBACK_ENCODING])
    .concat(file.readAs ?? [])
    .map((encoding) => decode(original, encoding).replace(/^\ufeff/, ''));
  const shown = readingBehind(edited, stored, misreadings);
  const saved = carryOver({ stored, shown, edited, keepsLineEnds });

  const target = convertTo ?? storing;
  const typed = target.whyUnwritable ? saved.replaceAll('\ufffd', '') : saved;
  const lacking = isUnicode(target.encoding) ? undefined : lackingCharacter(typed, target.encoding);
  if (lacking) return { bytes: bytesOf(saved, UTF8), lacking };
  if (!target.whyUnwritable || isWide(target.encoding)) return { bytes: bytesOf(saved, target) };
  // Some bytes mean nothing in this encoding. ISO 8859-1 carries any byte unchanged.
  const spell = (text: string): string => bytesOf(text, { ...target, hasBom: false }).toString('latin1');
  const spelt = carryOver({ stored: original.toString('latin1'), shown, edited, keepsLineEnds, spell });
  return { bytes: Buffer.from(spelt, 'latin1') };
}

/**
 * The reading that an edit started from: a misreading, if the text has garbled pieces of one, as nobody types those.
 * The editor's own word is not enough, since Undo and a late reload both bring back an earlier reading.
 */
function readingBehind(edited: string, stored: string, misreadings: readonly string[]): string {
  const [inEdited, inStored] = [edited, stored].map((text) => {
    const pairs = Array.from(text.matchAll(/(?=([^\0-\x7f]{2}))/g), ([, pair]) => pair);
    return new Set([...pairs, ...(text.match(/[^\0-\x7f]/g) ?? [])]);
  });
  const counts = misreadings.map((reading) => {
    const pieces = [...new Set(reading.match(/\ufffd|[^\0-\x7f]{1,2}/g))];
    return pieces.filter((piece) => inEdited.has(piece) && !inStored.has(piece)).length;
  });
  return counts.some(Boolean) ? misreadings[counts.indexOf(Math.max(...counts))] : stored;
}

/**
 * Whether an editor, left to itself, could alter the file on saving it. Editors take a file without a byte order
 * mark for UTF-8, cannot edit a binary one, and make all its line ends LF or CRLF.
 */
export function isFragile(text: string, { encoding, hasBom, whyUnwritable }: Storing): boolean {
  const isRecognised = encoding === 'utf-8' || (encoding.startsWith('utf-16') && hasBom);
  const hasOddLineEnds = text.includes('\r') && /\r(?!\n)|(?<!\r)\n/.test(text);
  const isIllFormed = whyUnwritable !== undefined || text.includes('\0') || /\p{Surrogate}/u.test(text);
  return !isRecognised || hasOddLineEnds || isIllFormed;
}

export function describeConversion(name: string, lacking: string): string {
  return `${name} was saved as UTF-8, which Praat reads, because its old encoding has no ${mention(lacking)}.`;
}
