import { UserError } from '../base/errors';
import { writeBinaryGrid } from './binary';
import { hasSameItems } from './compare/track';
import { encodeText, readGridFile } from './file';
import type { Grid, GridData, TextForm, TierData } from './grid';
import { mention } from './spelling';
import { surveyTier } from './survey';
import { classOfTier, writeGrid } from './write';

const UTF8 = { encoding: 'utf-8', hasBom: false };
const UTF16 = { encoding: 'utf-16be', hasBom: true };

/** As it reads any form but the chronological, Praat gives a tier without intervals an empty one. */
function withFillers(grid: Grid): GridData {
  const fill = (tier: TierData): TierData =>
    grid.form === 'chronological' || tier.kind === 'point' || tier.labels.length > 0
      ? tier
      : withItems(tier, [tier.start], [tier.end], ['']);
  return { start: grid.start, end: grid.end, tiers: grid.tiers.map(fill) };
}

/** The grid as Praat holds it once it is read, but with the items that Praat would drop. */
export function asPraatHolds(grid: Grid): GridData {
  const sort = (tier: TierData): TierData => {
    const { isSorted, order } = surveyTier(tier);
    if (isSorted || order.length < tier.labels.length) return tier;
    const pick = <T>(values: ArrayLike<T>): T[] => order.map((item) => values[item]);
    return withItems(tier, pick(tier.starts), pick(tier.ends), pick(tier.labels));
  };
  const filled = withFillers(grid);
  return { ...filled, tiers: filled.tiers.map(sort) };
}

function withItems(
  { kind, name, start, end }: TierData,
  starts: number[],
  ends: number[],
  labels: string[],
): TierData {
  return { kind, name, start, end, starts, ends, labels };
}

/**
 * The file that Praat saves: ASCII, or else UTF-16. It is UTF-8 on request, and where Praat would read a character of
 * the UTF-16 as a line end. Throws UserError if the file would not read back as the same grid.
 */
export function saveAsPraat(data: GridData, form: TextForm | 'binary', prefersUtf8 = false): Uint8Array {
  if (form === 'binary') return writeBinaryGrid(data);
  const text = writeGrid(data, form);
  const isUtf8 = prefersUtf8 || !/[^\0-\x7f]/.test(text) || /[\f\u0085\u2028\u2029]/.test(text);
  const bytes = encodeText(text, isUtf8 ? UTF8 : UTF16);
  const { grid } = readGridFile(bytes);
  const fault = grid.faults.find(({ kind }) => kind !== 'number');
  if (fault) throw new UserError(`The ${form} form cannot hold this grid. ${fault.message}.`);
  const isKept = (tier: TierData, index: number): boolean =>
    tier.name === grid.tiers[index].name &&
    (form === 'chronological' ? !/[\r\0]/.test(tier.labels.join()) : hasSameItems(tier, grid.tiers[index]));
  const changed = data.tiers.find((tier, index) => !isKept(tier, index));
  if (changed) {
    throw new UserError(
      `Tier ${mention(changed.name)} has a carriage return or NUL in a label, which only the binary form holds.`,
    );
  }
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
