import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { UserError } from '../base/errors';
import { asBuffer } from './binary-reader';
import type { GridFile } from './grid';
import { mention } from './spelling';

/** How a text is stored. */
export type Storing = Omit<GridFile, 'grid'>;

/** What Praat on Linux takes a file for that is neither UTF-8 nor UTF-16. */
export const FALLBACK_ENCODING = 'iso-8859-1';
export const UTF8: Storing = { encoding: 'utf-8', hasBom: false };
const UTF8_BOM = Buffer.from('\ufeff');

export function isWide(encoding: string): boolean {
  return /^utf-?(?:16|32)/i.test(encoding);
}

export function isUnicode(encoding: string): boolean {
  return /^utf/i.test(encoding);
}

/** Decodes by Praat's rule: UTF-16 by its mark, UTF-8 if the whole is valid, and the legacy encoding if not. */
export function decodeText(source: Uint8Array, legacyEncoding?: string): Storing & { readonly text: string } {
  const bytes = asBuffer(source);
  const wide = wideEncodingOf(bytes);
  const hasBom = wide
    ? bytes[0] >= 0xfe || bytes[2] === 0xfe
    : bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = hasBom && !wide ? bytes.subarray(UTF8_BOM.length) : bytes;
  if (!wide && isAscii(body)) return { text: body.toString('latin1'), encoding: 'utf-8', hasBom };
  if (!wide && isUtf8(body)) return { text: body.toString('utf8'), encoding: 'utf-8', hasBom };

  const encoding = wide ?? legacyEncoding ?? FALLBACK_ENCODING;
  if (!iconv.encodingExists(encoding) || (!wide && (isUnicode(encoding) || encoding === 'binary'))) {
    throw new UserError(
      `${mention(encoding)}, which is named as this file's encoding, is no known legacy encoding`,
    );
  }
  const decoded = decode(body, encoding);
  const text = wide && hasBom ? decoded.slice(1) : decoded;
  const isWhole = wide ? bytes.length % 2 === 0 : body.equals(encode(text, encoding));
  const whyUnwritable = isWhole
    ? undefined
    : `some of its bytes are not valid ${encoding}, and saving would change them`;
  return { text, encoding, hasBom, isEncodingAssumed: !wide && !legacyEncoding, whyUnwritable };
}

/** Every Praat file opens in ASCII, so without a mark the zero bytes of its first characters show the byte order. */
function wideEncodingOf([first, second, third, fourth]: Buffer): string | undefined {
  if (first === 0xff && second === 0xfe) return third === 0 && fourth === 0 ? 'utf-32le' : 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  if (first === 0 && second === 0 && third === 0xfe && fourth === 0xff) return 'utf-32be';
  if (first === 0 && second > 0 && third === 0) return 'utf-16be';
  return first > 0 && second === 0 && fourth === 0 ? 'utf-16le' : undefined;
}

/** Throws UserError unless the bytes will read back as the same text. */
export function encodeCharacters(text: string, storing: Storing): Uint8Array {
  const { encoding } = storing;
  const bytes = bytesOf(text, storing);
  if (isWide(encoding) || (encoding === 'utf-8' && !/\p{Surrogate}/u.test(text))) return bytes;
  const readBack = decodeText(bytes, isUnicode(encoding) ? undefined : encoding).text;
  if (readBack === text || `\ufeff${readBack}` === text) return bytes;
  const lacking = lackingCharacter(text, encoding);
  const problem = lacking ? `has no ${mention(lacking)}` : 'would be taken for UTF-8 after this change';
  throw new UserError(`its encoding, ${encoding}, ${problem}: convert the file to UTF-8 first`);
}

/** With the byte order mark, and unchecked. */
export function bytesOf(text: string, { encoding, hasBom }: Storing): Buffer {
  if (isWide(encoding)) return encode(hasBom ? `\ufeff${text}` : text, encoding);
  return hasBom ? Buffer.concat([UTF8_BOM, encode(text, encoding)]) : encode(text, encoding);
}

/** The first character for which an encoding has no code. */
export function lackingCharacter(text: string, encoding: string): string | undefined {
  return [...new Set(text.match(/[^\0-\x7f]/gu))].find(
    (character) => decode(encode(character, encoding), encoding) !== character,
  );
}

/** What the bytes behind a text that was read in the fallback encoding say in another one. */
export function reinterpret(text: string, encoding: string): string {
  return decode(encode(text, FALLBACK_ENCODING), encoding);
}

/** One spelling for the names of an encoding: "ISO-8859-1" gives "iso88591". */
export function plainName(encoding: string): string {
  return encoding
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
    .replace(/^(?:latin1|l1|cp819|cp28591)$/, 'iso88591');
}

/** iconv-lite follows browsers here: it reads ISO 8859-1 as Windows-1252, and replaces half UTF-16 characters. */
const EXACT_IN_NODE = new Map<string, BufferEncoding>([
  ['utf8', 'utf8'],
  ['iso88591', 'latin1'],
  ['utf16le', 'utf16le'],
  ['utf16be', 'utf16le'],
]);

export function decode(bytes: Buffer, encoding: string): string {
  const name = EXACT_IN_NODE.get(plainName(encoding));
  if (!name) return iconv.decode(bytes, encoding, { stripBOM: false });
  const isSwapped = plainName(encoding) === 'utf16be';
  return (isSwapped ? Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16() : bytes).toString(name);
}

function encode(text: string, encoding: string): Buffer {
  const name = EXACT_IN_NODE.get(plainName(encoding));
  if (!name) return asBuffer(iconv.encode(text, encoding));
  return plainName(encoding) === 'utf16be' ? Buffer.from(text, name).swap16() : Buffer.from(text, name);
}
