import { type Span, touches } from '../../base/span';
import { formatMs } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Tier } from '../../textgrid/grid';
import { itemsInSpan } from '../../textgrid/locate';

interface Hint {
  readonly offset: number;
  readonly text: string;
  /** A `key` stands before a value that has none; a `note` stands after its value. */
  readonly kind: 'key' | 'note';
}

/** VS Code draws 1,500 hints at most, and some editors ask for the whole file. */
const MAX_HINTED_ITEMS = 1500;

/** Durations, tier roles and, where the form has no keys, what each value is. In text order. */
export function hintsIn({ grid, layout }: Annotation, span: Span): Hint[] {
  const hints: Hint[] = [];
  const key = (value: Span | undefined, text: string): void => {
    if (value && grid.form !== 'long') hints.push({ offset: value.start, text: `${text}:`, kind: 'key' });
  };
  const note = (value: Span, text: string): void => {
    hints.push({ offset: value.end, text, kind: 'note' });
  };
  const hintItem = (tier: Tier, item: number): void => {
    key(tier.startSpan(item), tier.kind === 'point' ? 'time' : 'start');
    if (tier.kind === 'interval') key(tier.endSpan(item), 'end');
    key(tier.labelSpan(item), 'label');
    const durationSec = tier.ends[item] - tier.starts[item];
    if (tier.kind === 'interval' && !Number.isNaN(durationSec))
      note(tier.labelSpan(item), formatMs(durationSec));
  };

  if (grid.tiers.length === 0) return hints;
  key(grid.startTimeSpan, 'grid start');
  key(grid.endTimeSpan, 'grid end');
  key(grid.countSpan, 'tiers');
  let room = MAX_HINTED_ITEMS;
  for (const tier of grid.tiers) {
    key(tier.nameSpan, 'name');
    key(tier.startTimeSpan, 'tier start');
    key(tier.endTimeSpan, 'tier end');
    key(tier.countSpan, `${tier.kind}s`);
    const role = touches(span, tier.nameSpan.end) ? layout.tiers[tier.index].role : undefined;
    if (role && !tier.name.toLowerCase().includes(role)) note(tier.nameSpan, role);
    const { from, to } = itemsInSpan(tier, span);
    for (let item = from; item < to && room > 0; item++, room--) hintItem(tier, item);
  }
  return hints.filter(({ offset }) => touches(span, offset)).sort((a, b) => a.offset - b.offset);
}
