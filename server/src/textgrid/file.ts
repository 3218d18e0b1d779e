import { UserError } from '../base/errors';
import { countOf } from '../base/units';
import { readBinaryGrid, writeBinaryGrid } from './binary';
import { isBinary } from './binary-reader';
import { decodeText, encodeCharacters, isWide, type Storing } from './encoding';
import type { Grid, GridFile, SyntaxFault } from './grid';
import { emptyGrid, readGrid } from './read';
import { writeGrid } from './write';

/** The largest file that is read. The grid of a 90-minute recording with nine tiers has about 10 MB. */
export const MAX_FILE_BYTES = 256 * 2 ** 20;
/** A binary grid is held as its long form, which is up to six times its size. */
const MAX_BINARY_BYTES = MAX_FILE_BYTES / 4;

/** Reads a TextGrid in any form and encoding. Bad content gives a grid with faults, never an exception. */
export function readGridFile(bytes: Uint8Array, legacyEncoding?: string): GridFile {
  try {
    refuseIfTooLarge(bytes.length, isBinary(bytes) ? MAX_BINARY_BYTES : MAX_FILE_BYTES);
    if (isBinary(bytes)) return readBinaryFile(bytes);
    const { text, ...storing } = decodeText(bytes, legacyEncoding);
    return { grid: readStoredText(text, storing.encoding), ...storing };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const grid = emptyGrid('', unreadable(`The file was not read: ${error.message}`));
    return { grid, encoding: 'utf-8', hasBom: false, whyUnwritable: error.message };
  }
}

/** Reads a text that came from, or will go to, a file in this encoding. */
export function readStoredText(text: string, encoding: string): Grid {
  if (encoding === 'binary') return readGrid(text, 'binary');
  return readGrid(text, isWide(encoding) ? 'utf-16' : '8-bit');
}

/** The bytes of a grid's text. Pass the whole GridFile: it throws UserError rather than alter or lose anything. */
export function encodeText(text: string, storing: Storing): Uint8Array {
  try {
    if (storing.whyUnwritable) throw new UserError(storing.whyUnwritable);
    if (storing.encoding !== 'binary') return encodeCharacters(text, storing);
    const grid = readGrid(text, 'binary');
    const fault = grid.faults.find(({ isHarmless, kind }) => !isHarmless && kind !== 'number');
    if (fault) throw new UserError(fault.message);
    return writeBinaryGrid(grid);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`The file was left as it is: ${error.message}.`) : error;
  }
}

export function refuseIfTooLarge(size: number, limit = MAX_FILE_BYTES): void {
  if (size <= limit) return;
  throw new UserError(`it has ${Math.ceil(size / 2 ** 20)} MB, and the limit is ${limit / 2 ** 20} MB`);
}

function readBinaryFile(bytes: Uint8Array): GridFile {
  const { data, refusal, unreadBytes } = readBinaryGrid(bytes);
  const grid = readGrid(writeGrid(data, 'long'), 'binary');
  const faults = [...grid.faults];
  if (refusal) faults.push(unreadable(`Praat cannot read this file as a TextGrid: ${refusal}`));
  if (unreadBytes > 0) {
    const message = `Praat ignores the ${countOf(unreadBytes, 'byte')} after the last item`;
    faults.push({ ...unreadable(message), kind: 'trailing-text', isHarmless: true });
  }
  const isAsPraatWrites = !refusal && Buffer.compare(writeBinaryGrid(data), bytes) === 0;
  const whyUnwritable = isAsPraatWrites
    ? undefined
    : 'it is not stored as Praat writes binary grids, and saving would change other bytes: convert it first';
  return { grid: { ...grid, faults }, encoding: 'binary', hasBom: false, whyUnwritable };
}

function unreadable(message: string): SyntaxFault {
  return { kind: 'unreadable', span: { start: 0, end: 0 }, message };
}
