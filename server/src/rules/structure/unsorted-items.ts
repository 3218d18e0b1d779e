import { replace, type Span, type SpanEdit } from '../../base/span';
import { countOf } from '../../base/units';
import type { Fix } from '../rule';
import { nameOf, placeOf, tierRule, type TierContext } from './tier-rule';

export const unsortedItems = tierRule({
  id: 'unsorted-items',
  severity: 'error',
  why: 'The order of the items contradicts their times. Praat sorts them as it reads, while other programs keep the order of the file. A tier is reported once.',
  fix: 'Sorts the tier by time.',
  *check(context) {
    const { tier, isSorted } = context;
    if (isSorted) return;
    const { starts, ends, labels } = tier;
    // The wrong time of a reversed interval may be the very one that seems out of order.
    const sound = [...labels.keys()].filter((item) => starts[item] <= ends[item]);
    const drops = [...sound.keys()].filter((at) => starts[sound[at]] < starts[sound[at - 1]]);
    if (drops.length === 0) return;
    const [above, item] = [sound[drops[0] - 1], sound[drops[0]]];
    const others = drops.length > 1 ? `, and the order breaks ${countOf(drops.length - 1, 'more time')}` : '';
    const sort = (): Fix => ({ title: 'Sort the tier by time', isSafe: true, edits: sortingEdits(context) });
    yield {
      ...placeOf(tier, item),
      span: tier.startSpan(item),
      message: `This ${tier.kind} is earlier than ${nameOf(tier, above)} above it${others}: Praat will put them in another order`,
      related: [{ span: tier.startSpan(above), message: `The ${tier.kind} above` }],
      fixes: () => (sound.length === labels.length ? [sort()] : []),
    };
  },
});

/** Values change places, with their spellings; headings and comments stay. */
function sortingEdits({ grid, tier, order }: TierContext): SpanEdit[] {
  const copy = (from: Span, to: Span): SpanEdit => replace(to, grid.text.slice(from.start, from.end));
  return order.flatMap((item, place) => {
    if (item === place) return [];
    const end = tier.kind === 'interval' ? [copy(tier.endSpan(item), tier.endSpan(place))] : [];
    return [
      copy(tier.startSpan(item), tier.startSpan(place)),
      ...end,
      copy(tier.labelSpan(item), tier.labelSpan(place)),
    ];
  });
}
