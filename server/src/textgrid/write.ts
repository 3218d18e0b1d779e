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
  const items = chronologicalOrder(data).map(
    ([tier, item]) => `\n\n${writeItem(data.tiers[tier], item, tier + 1, form, spell)}`,
  );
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
  for (let item = 0; item < count; item++) lines.push(writeItem(tier, item, item + 1, form, spell));
  return lines.join('\n');
}

/** An item's lines. `number` is its own in long form, and its tier's in chronological form. */
export function writeItem(
  tier: Pick<TierData, 'kind' | 'name' | 'starts' | 'ends' | 'labels'>,
  item: number,
  number: number,
  form: TextForm,
  spell: Speller,
): string {
  const [start, label] = [spell(tier.starts[item]), quote(tier.labels[item])];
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
    if (!Object.is(time, lastTime)) [lastTime, lastSpelling] = [time, formatNumber(time)];
    return lastSpelling;
  };
}
