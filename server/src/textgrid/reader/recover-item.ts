import type { FieldReader, Wanted } from './fields';
import { readItemValues } from './strict';
import type { Field, TextTier } from './text-tier';

const START: Wanted = { keys: ['xmin'], name: 'start time' };
const END: Wanted = { keys: ['xmax'], name: 'end time' };
const TIME: Wanted = { keys: ['number', 'time'], name: 'time' };
const TEXT: Wanted = { keys: ['text', 'mark'], name: 'label' };
const MARK: Wanted = { keys: ['mark', 'text'], name: 'label' };
/** How far to count a run of numbers: two items without a label between them, and one number more. */
const LONGEST_RUN = 5;

/**
 * Reads the item at the current token, or steps over a surplus token.
 * @param tierNumber In chronological form, the token that opened the item.
 */
export function recoverItem(fields: FieldReader, tier: TextTier, tierNumber?: Field): void {
  const { scanner } = fields;
  const { gapStart } = scanner;
  const begin = (): void =>
    tier.beginItem(tierNumber?.gapStart ?? gapStart, tierNumber?.start ?? scanner.start);
  begin();
  if (readItemValues(scanner, tier)) {
    const mayBeClass = scanner.label.endsWith('Tier');
    if (!mayBeClass || !fields.isAtTier()) return void scanner.next();
    tier.labels.pop();
  }
  tier.abandonItem();
  scanner.rewind(gapStart);

  const isInterval = tier.kind === 'interval';
  const previousEnd = tier.ends.at(-1) ?? tier.start;
  const run = scanner.peek(() => {
    const numbers: number[] = [];
    for (; scanner.kind === 'number' && numbers.length < LONGEST_RUN; scanner.next())
      numbers.push(scanner.value);
    return numbers;
  });
  if (!tierNumber && isSurplus(fields, tier, run, previousEnd))
    return fields.skip(isInterval ? 'an interval' : 'a point');

  begin();
  const lacksStart = isInterval && !scanner.hasKeys && run.length === 1 && run[0] !== previousEnd;
  const start = lacksStart
    ? fields.missingNumber(START, previousEnd)
    : fields.number(isInterval ? START : TIME, () => previousEnd);
  tier.addStart(start.value, start.span);
  if (isInterval) {
    const end = fields.number(END, () => nextStart(fields, tier));
    tier.addEnd(end.value, end.span);
  }
  const label = fields.string(isInterval ? TEXT : MARK, true);
  tier.addLabel(label.value, label.span);
  if (scanner.gapStart > gapStart || tierNumber) return;
  // Nothing here belonged to an item after all.
  tier.removeLast();
  fields.forgetMissingAt(gapStart);
  fields.skip(isInterval ? 'an interval' : 'a point');
}

function isSurplus(
  { scanner }: FieldReader,
  tier: TextTier,
  run: readonly number[],
  previousEnd: number,
): boolean {
  if (scanner.hasKeys && scanner.key) return false;
  if (run.length === 0) return true;
  if (scanner.hasKeys) return scanner.peek(() => scanner.next() !== 'end' && scanner.key !== undefined);
  return tier.kind === 'interval' && run.length === 3 && (run[0] !== previousEnd || run[1] === previousEnd);
}

/** Where the interval after this one starts, or else the tier ends. */
function nextStart(fields: FieldReader, tier: TextTier): number {
  const { scanner } = fields;
  const next = scanner.peek(() => {
    if (scanner.kind === 'string' && !fields.isAtTier()) scanner.next();
    return scanner.kind === 'number' && tier.countSpan ? scanner.value : tier.end;
  });
  return Math.max(next, tier.starts[tier.starts.length - 1]);
}
