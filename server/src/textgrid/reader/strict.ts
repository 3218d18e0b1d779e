import type { Grid, TextForm } from '../grid';
import { PlainItems } from './plain-items';
import type { Scanner } from './scanner';
import { kindOfClass, TextTier } from './text-tier';

export type Body = Omit<Grid, 'text' | 'form' | 'faults' | 'tiers'> & { readonly tiers: TextTier[] };

/** Of `1 ""` and a space. It bounds the memory that a wrong count can claim. */
const LEAST_ITEM_LENGTH = 5;

/**
 * Reads as Praat does, by the declared counts, and leaves the scanner on the first token that Praat does not read.
 * Undefined if Praat would refuse the text or cut a label short.
 */
export function readStrictly(scanner: Scanner, form: TextForm): Body | undefined {
  if (scanner.next() !== 'number') return undefined;
  const { value: start, span: startTimeSpan } = scanner;
  if (scanner.next() !== 'number') return undefined;
  const { value: end, span: endTimeSpan } = scanner;
  if (form !== 'chronological' && (scanner.next() !== 'flag' || !isExistsFlag(scanner.word)))
    return undefined;
  if (scanner.next() !== 'number') return undefined;
  const [tierCount, countSpan] = [countOfWord(scanner.word), scanner.span];

  const tiers: TextTier[] = [];
  const plainItems = new PlainItems(scanner.text);
  while (tiers.length < tierCount) {
    const tier = readTier(scanner, plainItems, form, tiers.length);
    if (!tier) return undefined;
    tiers.push(tier);
  }
  while (scanner.next() === 'number' && form === 'chronological') {
    const tier: TextTier | undefined = tiers[scanner.value - 1];
    if (!tier) return undefined;
    tier.beginItem(scanner.gapStart, scanner.start);
    scanner.next();
    if (!readItemValues(scanner, tier)) return undefined;
  }
  const isLabelCut = scanner.kind === 'broken' && !/["<]/.test(scanner.word[0]);
  if (isLabelCut || (form === 'chronological' && scanner.kind !== 'end')) return undefined;
  return { start, end, tiers, startTimeSpan, endTimeSpan, countSpan };
}

function readTier(
  scanner: Scanner,
  plainItems: PlainItems,
  form: TextForm,
  index: number,
): TextTier | undefined {
  const kind = scanner.next() === 'string' ? kindOfClass(scanner.label) : undefined;
  const classSpan = { start: scanner.start, end: scanner.end, gapStart: scanner.gapStart };
  if (!kind || scanner.next() !== 'string') return undefined;
  const { label: name, span: nameSpan } = scanner;
  if (scanner.next() !== 'number') return undefined;
  const { value: start, span: startTimeSpan } = scanner;
  if (scanner.next() !== 'number') return undefined;
  const { value: end, span: endTimeSpan } = scanner;
  if (form !== 'chronological' && scanner.next() !== 'number') return undefined;
  const countSpan = form === 'chronological' ? undefined : scanner.span;
  const head = { kind, name, start, end, classSpan, nameSpan, startTimeSpan, endTimeSpan, countSpan };
  const tier = new TextTier(scanner.text, form, index, head);

  const count = countSpan ? countOfWord(scanner.word) : 0;
  tier.reserve(Math.min(count, Math.floor((scanner.text.length - scanner.end) / LEAST_ITEM_LENGTH)));
  while (tier.labels.length < count) {
    scanner.end = plainItems.read(tier, scanner.end, count - tier.labels.length);
    if (tier.labels.length === count) break;
    scanner.next();
    tier.beginItem(scanner.gapStart, scanner.start);
    if (!readItemValues(scanner, tier)) return undefined;
  }
  return tier;
}

/** Reads a begun item from the current token up to its label, and tells whether it had the right shape. */
export function readItemValues(scanner: Scanner, tier: TextTier): boolean {
  if (scanner.kind !== 'number') return false;
  tier.addStart(scanner.value, scanner);
  if (tier.kind === 'interval') {
    if (scanner.next() !== 'number') return false;
    tier.addEnd(scanner.value, scanner);
  }
  if (scanner.next() !== 'string') return false;
  tier.addLabel(scanner.label, scanner);
  return true;
}

/** Praat takes the leading integer of a count: "2.9" is 2, and a negative one is 0. */
export function countOfWord(word: string): number {
  return Math.max(0, parseInt(word, 10) || 0);
}

export function isExistsFlag(word: string): boolean {
  return word === '<exists>' || word === '<Exists>';
}
