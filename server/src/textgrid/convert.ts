import { UserError } from '../base/errors';
import { sum } from '../base/numbers';
import { countOf } from '../base/units';
import { writeBinaryGrid } from './binary';
import { itemsByTime } from './compare/partition';
import { UTF8 } from './encoding';
import { encodeText, MAX_FILE_BYTES } from './file';
import type { Grid, GridData, TextForm, TierData } from './grid';
import { columnsOf, dataOf } from './items';
import { LEAST_CHRONOLOGICAL_BYTES } from './read';
import { mention } from './spelling';
import { isTidy, timeOrderOf } from './time-order';
import { classOfTier, writeGrid } from './write';

/** The keys, indents and heading of an interval, with the shortest of values. */
const LONG_ITEM_BYTES = 95;
const UTF16 = { encoding: 'utf-16be', hasBom: true };

/** As it reads any form but the chronological, Praat gives a tier without intervals an empty one. */
function withFillers(grid: Grid): GridData {
  const fill = (tier: TierData): TierData =>
    grid.form === 'chronological' || tier.kind === 'point' || tier.labels.length > 0
      ? tier
      : { ...dataOf(tier), ...columnsOf([{ start: tier.start, end: tier.end, label: '' }]) };
  return { start: grid.start, end: grid.end, tiers: grid.tiers.map(fill) };
}

/** The grid as Praat holds it once it is read, but with the items that Praat would drop. */
export function asPraatHolds(grid: Grid): GridData {
  const sort = (tier: TierData): TierData => {
    if (isTidy(tier)) return tier;
    const { isSorted, order } = timeOrderOf(tier);
    if (isSorted || order.length < tier.labels.length) return tier;
    return { ...dataOf(tier), ...columnsOf(itemsByTime(tier)) };
  };
  const filled = withFillers(grid);
  return { ...filled, tiers: filled.tiers.map(sort) };
}

/**
 * The file that Praat saves: ASCII, or else UTF-16. It is UTF-8 on request, and where Praat would read a character of
 * the UTF-16 as a line end. Throws UserError if the file would not read back as the same grid.
 */
export function saveAsPraat(data: GridData, form: TextForm | 'binary', prefersUtf8 = false): Uint8Array {
  if (form === 'binary') return writeBinaryGrid(data);
  const itemCount = sum(data.tiers.map(({ labels }) => labels.length));
  if (form === 'long' && itemCount * LONG_ITEM_BYTES > MAX_FILE_BYTES) {
    const limit = `${MAX_FILE_BYTES / 2 ** 20} MB`;
    throw new UserError(
      `In the long form, its ${countOf(itemCount, 'item')} would pass the limit of ${limit}.`,
    );
  }
  const has = (pattern: RegExp) => (tier: TierData) =>
    pattern.test(tier.name) || tier.labels.some((label) => pattern.test(label));
  const unfit = data.tiers.find(has(/[\r\0]|\p{Surrogate}/u));
  if (unfit) {
    throw new UserError(
      `Tier ${mention(unfit.name)} has a carriage return, a NUL or half a character, which only the binary form holds.`,
    );
  }
  const isUtf8 =
    prefersUtf8 || !data.tiers.some(has(/[^\0-\x7f]/)) || data.tiers.some(has(/[\f\u0085\u2028\u2029]/));
  const bytes = encodeText(writeGrid(data, form), isUtf8 ? UTF8 : UTF16);
  if (form === 'chronological' && bytes.length < LEAST_CHRONOLOGICAL_BYTES)
    throw new UserError(
      'Praat could not read it back, as it does not recognise so small a chronological file.',
    );
  return bytes;
}

/** Every item, in the order of the file, one on each line. An undefined time is null. */
export function writeJson(grid: Grid): string {
  const time = (value: number): string => (Object.is(value, -0) ? '-0.0' : JSON.stringify(value));
  const tiers = withFillers(grid).tiers.map((tier) => {
    const items = tier.labels.map((label, item) => {
      const end = tier.kind === 'interval' ? `${time(tier.ends[item])}, ` : '';
      return `\n    [${time(tier.starts[item])}, ${end}${JSON.stringify(label)}]`;
    });
    const head = `"class": "${classOfTier(tier)}", "name": ${JSON.stringify(tier.name)}`;
    return `\n  {${head}, "xmin": ${time(tier.start)}, "xmax": ${time(tier.end)}, "items": [${items.join(',')}\n  ]}`;
  });
  return `{"xmin": ${time(grid.start)}, "xmax": ${time(grid.end)}, "tiers": [${tiers.join(',')}\n]}\n`;
}
