import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { carryOver } from './carry-over';

/** One save by VS Code. Encodings have VS Code's names. */
export interface Save {
  /** The file before the save. */
  readonly original: Buffer;
  /** What the file is truly in. */
  readonly encoding: string;
  /** What the editor read it as. */
  readonly readAs: string;
  /** Set where the user asked for another encoding. */
  readonly convertTo?: string;
  readonly text: string;
  readonly keepsLineEnds: boolean;
}

export interface Restored {
  readonly bytes: Buffer;
  /** A typed character that the file's encoding lacks, for whose sake the bytes are UTF-8. */
  readonly lacking?: string;
}

const BOM = '\uFEFF';

/** The bytes that a save should have written: the original ones, but for what was typed. */
export function restoreStorage(save: Save): Restored {
  const { original, readAs, convertTo, text, keepsLineEnds } = save;
  // UTF-8 is the editor's default, and any other reading is someone's choice.
  const encoding = readAs.startsWith('utf8') && !save.encoding.startsWith('utf') ? save.encoding : readAs;
  // Undoing a reopening brings back the text as it was first read, which is as UTF-8.
  const isGarbled = text.includes('\uFFFD') && !isUtf16(readAs) && !isUtf8(original);
  const shown = withoutBom(decode(original, isGarbled ? 'utf8' : readAs));
  const carry = (stored: string, spell = (typed: string): string => typed): string =>
    carryOver({ stored, shown, edited: text, spell, keepsLineEnds });

  const decoded = decode(original, encoding);
  const saved = carry(withoutBom(decoded));
  const lacking = lackingCharacter(saved, decoded, convertTo ?? encoding);
  if (lacking) return { bytes: encode(saved, 'utf8'), lacking };
  if (convertTo) {
    return { bytes: encode(isUtf16(convertTo) || convertTo === 'utf8bom' ? BOM + saved : saved, convertTo) };
  }
  if (isUtf16(encoding) || encode(decoded, encoding).equals(original)) {
    return { bytes: encode(decoded.startsWith(BOM) ? BOM + saved : saved, encoding) };
  }
  // Some bytes mean nothing in this encoding. ISO 8859-1 carries any byte unchanged.
  const spelt = carry(original.toString('latin1'), (typed) => encode(typed, encoding).toString('latin1'));
  return { bytes: Buffer.from(spelt, 'latin1') };
}

function lackingCharacter(text: string, original: string, encoding: string): string | undefined {
  if (encoding.startsWith('utf')) return undefined;
  const characters = new Set(text.match(/[^\0-\x7f]/gu));
  if (original.includes('\uFFFD')) characters.delete('\uFFFD');
  return [...characters].find((character) => decode(encode(character, encoding), encoding) !== character);
}

function isUtf16(encoding: string): boolean {
  return encoding.startsWith('utf16');
}

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

function decode(bytes: Buffer, encoding: string): string {
  return iconv.decode(bytes, iconvName(encoding), { stripBOM: false });
}

function encode(text: string, encoding: string): Buffer {
  return iconv.encode(text, iconvName(encoding)) as Buffer;
}

function iconvName(encoding: string): string {
  return encoding === 'utf8bom' ? 'utf8' : encoding;
}
