import type { GridData, TextForm, TierData } from './grid';
import { CHRONOLOGICAL_HEADER, textHeader } from './reader/header';
import { formatNumber, quote } from './spelling';

/** Gives the spelling of a time. */
export type Speller = (time: number) => string;

/** The text that Praat writes for this grid, with LF line ends. Items stay in the order that they have. */
export function writeGrid(data: GridData, form: TextForm, spell: Speller = praatSpeller()): string {
  const [start, end, count] = [spell(data.start), spell(data.end), data.tiers.length];
  const tiers = data.tiers.map((tier, index) => `${writeTier(tier, index, form, spell)}\n`).join('');
  if (form === 'short') return `${textHeader('TextGrid')}${start}\n${end}\n<exists>\n${count}\n${tiers}`;
  if (form === 'long') {
    const head = `xmin = ${start} \nxmax = ${end} \ntiers? <exists> \nsize = ${count} \n`;
    return `${textHeader('TextGrid')}${head}item []: ${count === 0 ? '(empty)' : ''}\n${tiers}`;
  }
  const head = `${CHRONOLOGICAL_HEADER}\n${start} ${end}   ! Time domain.\n${count}   ! Number of tiers.\n${tiers}`;
  const order = chronologicalOrder(data);
  const items = inBlocks(order.length, '', (at) => {
    const [tier, item] = order[at];
    return `\n\n${writeItem(data.tiers[tier], item, tier + 1, form, spell)}`;
  });
  return head.slice(0, -1) + items.join('');
}

/** A tier's lines, without the last line end. In chronological form, its heading alone. */
export function writeTier(tier: TierData, index: number, form: TextForm, spell: Speller): string {
  const [className, name] = [quote(classOfTier(tier)), quote(tier.name)];
  const [start, end, count] = [spell(tier.start), spell(tier.end), tier.labels.length];
  if (form === 'chronological') return `${className} ${name} ${start} ${end}`;
  const fields = [
    `class = ${className}`,
    `name = ${name}`,
    `xmin = ${start}`,
    `xmax = ${end}`,
    `${tier.kind}s: size = ${count}`,
  ];
  const lines =
    form === 'short'
      ? [className, name, start, end, String(count)]
      : [`    item [${index + 1}]:`, ...fields.map((field) => `        ${field} `)];
  return lines
    .concat(inBlocks(count, '\n', (item) => writeItem(tier, item, item + 1, form, spell)))
    .join('\n');
}

const BLOCK_SIZE = 500;

/** Joins a few hundred pieces at a time: until they are joined, they take several times the memory of their text. */
function inBlocks(count: number, separator: string, pieceAt: (index: number) => string): string[] {
  const blocks: string[] = [];
  for (let from = 0; from < count; from += BLOCK_SIZE) {
    const pieces: string[] = [];
    for (let index = from; index < Math.min(count, from + BLOCK_SIZE); index++) pieces.push(pieceAt(index));
    blocks.push(pieces.join(separator));
  }
  return blocks;
}

/** An item's lines. `number` is its own in long form, and its tier's in chronological form. */
export function writeItem(
  tier: Pick<TierData, 'kind' | 'name' | 'starts' | 'ends' | 'labels'>,
  item: number,
  number: number,
  form: TextForm,
  spell: Speller,
): string {
  const start = spell(tier.starts[item]);
  const label = quote(tier.labels[item]);
  const end = tier.kind === 'interval' ? spell(tier.ends[item]) : undefined;
  if (form === 'short') return end === undefined ? `${start}\n${label}` : `${start}\n${end}\n${label}`;
  if (form === 'chronological') return `${tierComment(tier.name)}\n${number} ${start} ${end ?? ''}\n${label}`;
  const indent = '\n            ';
  return end === undefined
    ? `        points [${number}]:${indent}number = ${start} ${indent}mark = ${label} `
    : `        intervals [${number}]:${indent}xmin = ${start} ${indent}xmax = ${end} ${indent}text = ${label} `;
}

/** A line break in the name would end the comment, and Praat could not read the file. */
export function tierComment(name: string): string {
  return `! ${name.replace(/[\r\n\f\u0085\u2028\u2029]+/g, ' ')}:`;
}

export function classOfTier(tier: Pick<TierData, 'kind'>): string {
  return tier.kind === 'interval' ? 'IntervalTier' : 'TextTier';
}

/** Pairs of tier and item, by start and then by tier. */
function chronologicalOrder(data: GridData): [number, number][] {
  const pairs = data.tiers.flatMap((tier, index) =>
    tier.labels.map((_, item): [number, number] => [index, item]),
  );
  return pairs.sort(
    ([tierA, itemA], [tierB, itemB]) => data.tiers[tierA].starts[itemA] - data.tiers[tierB].starts[itemB],
  );
}

/** Remembers the last time, as each boundary is written twice in a row. */
function praatSpeller(): Speller {
  let [lastTime, lastSpelling] = [NaN, formatNumber(NaN)];
  return (time) => {
    if (!Object.is(time, lastTime)) lastSpelling = formatNumber((lastTime = time));
    return lastSpelling;
  };
}
