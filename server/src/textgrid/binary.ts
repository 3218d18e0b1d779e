import { UserError } from '../base/errors';
import { BINARY_SIGNATURE } from '../protocol/conversion';
import { BinaryReader, WIDE_STRING } from './binary-reader';
import type { GridData, TierData } from './grid';
import { kindOfClass } from './reader/text-tier';
import { mention } from './spelling';
import { classOfTier } from './write';

/** In code points. Praat cuts a longer label. */
const MAX_LABEL_LENGTH = 65534;

interface BinaryGrid {
  readonly data: GridData;
  /** Why Praat refuses the file. `data` then holds what came before the fault. */
  readonly refusal?: string;
  /** Praat ignores what follows the last declared item. */
  readonly unreadBytes: number;
}

export function readBinaryGrid(bytes: Uint8Array): BinaryGrid {
  const reader = new BinaryReader(bytes);
  const data = { start: 0, end: 0, tiers: [] as TierData[] };
  try {
    const className = reader.className();
    if (!/^TextGrid(?: 0)?$/.test(className))
      throw new UserError(`it holds a ${mention(className)}, not a TextGrid`);
    data.start = reader.real();
    data.end = reader.real();
    if (reader.byte() === 0) throw new UserError('its tiers are marked as absent, on which Praat crashes');
    for (let left = reader.count(); left > 0; left--) readTier(reader, data.tiers);
    return { data, unreadBytes: reader.bytesLeft };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { data, refusal: error.message, unreadBytes: 0 };
  }
}

/** Adds the tier before its items, so that a file that stops short keeps those that it has. */
function readTier(reader: BinaryReader, tiers: TierData[]): void {
  const className = reader.className();
  const kind = kindOfClass(className);
  if (!kind) throw new UserError(`tier ${tiers.length + 1} has the unknown class ${mention(className)}`);
  const [starts, ends, labels]: [number[], number[], string[]] = [[], [], []];
  tiers.push({ kind, name: reader.string(), start: reader.real(), end: reader.real(), starts, ends, labels });
  for (let left = reader.count(); left > 0; left--) {
    const start = reader.real();
    const end = kind === 'interval' ? reader.real() : start;
    labels.push(reader.string());
    starts.push(start);
    ends.push(end);
  }
}

/** The bytes that Praat writes for this grid. Throws UserError for a label that the form cannot hold. */
export function writeBinaryGrid(data: GridData): Uint8Array {
  const bytes = Buffer.alloc(sizeBound(data));
  let offset = bytes.write(BINARY_SIGNATURE, 'latin1');
  // Adding 0 drops the sign of -0, as Praat does in this form.
  const real = (value: number): void => void (offset = bytes.writeDoubleBE(value + 0, offset));
  const count = (value: number): void => void (offset = bytes.writeInt32BE(value, offset));
  const className = (name: string): void => {
    offset = bytes.writeUInt8(name.length, offset);
    offset += bytes.write(name, offset, 'latin1');
  };
  const string = (label: string): void => {
    const isAscii = Buffer.byteLength(label) === label.length;
    const length = isAscii ? label.length : Array.from(label).length;
    if (length > MAX_LABEL_LENGTH) {
      throw new UserError(
        `the label ${mention(label)} is longer than the 65,534 characters that the binary form holds`,
      );
    }
    if (!isAscii) offset = bytes.writeUInt16BE(WIDE_STRING, offset);
    const start = bytes.writeUInt16BE(length, offset);
    offset = start + bytes.write(label, start, isAscii ? 'latin1' : 'utf16le');
    if (!isAscii) bytes.subarray(start, offset).swap16();
  };

  className('TextGrid');
  real(data.start);
  real(data.end);
  offset = bytes.writeUInt8(1, offset);
  count(data.tiers.length);
  for (const tier of data.tiers) {
    className(classOfTier(tier));
    string(tier.name);
    real(tier.start);
    real(tier.end);
    count(tier.labels.length);
    tier.labels.forEach((label, item) => {
      real(tier.starts[item]);
      if (tier.kind === 'interval') real(tier.ends[item]);
      string(label);
    });
  }
  return bytes.subarray(0, offset);
}

function sizeBound(data: GridData): number {
  const [headBytes, itemBytes] = [64, 20];
  let size = headBytes;
  for (const tier of data.tiers) {
    size += headBytes + 2 * tier.name.length;
    for (const label of tier.labels) size += itemBytes + 2 * label.length;
  }
  return size;
}
