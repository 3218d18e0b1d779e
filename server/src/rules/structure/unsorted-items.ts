import { replace, type Span, type SpanEdit } from '../../base/span';
import { nameOf, placeOf, tierRule, type TierContext } from './tier-rule';

export const unsortedItems = tierRule({
  id: 'unsorted-items',
  severity: 'error',
  why: 'The order of the items contradicts their times. Praat sorts them as it reads, while other programs keep the order of the file.',
  fix: 'Sorts the tier by time.',
  *checkTier(context) {
    const { tier, isSorted } = context;
    if (isSorted) return;
    const { starts, ends } = tier;
    const isReversed = (item: number): boolean => starts[item] > ends[item];
    // The time that is wrong in a reversed interval may be the one that seems out of order.
    const hasReversed = tier.labels.some((_, item) => isReversed(item));
    let previous = -1;
    for (let item = 0; item < tier.labels.length; item++) {
      if (Number.isNaN(starts[item]) || isReversed(item)) continue;
      if (starts[item] < starts[previous]) {
        yield {
          ...placeOf(tier, item),
          span: tier.startSpan(item),
          message: `This ${tier.kind} starts before ${nameOf(tier, previous)} above it: Praat will put them in another order`,
          related: [{ span: tier.startSpan(previous), message: `The ${tier.kind} above` }],
          fixes: () =>
            hasReversed
              ? []
              : [{ title: 'Sort the tier by time', isSafe: true, edits: sortingEdits(context) }],
        };
      }
      previous = item;
    }
  },
});

const sortings = new WeakMap<TierContext, readonly SpanEdit[]>();

/** Values change places, with their spellings; headings and comments stay. All of a tier's problems share the edits. */
function sortingEdits(context: TierContext): readonly SpanEdit[] {
  const known = sortings.get(context);
  if (known) return known;
  const { grid, tier, order } = context;
  const copy = (from: Span, to: Span): SpanEdit => replace(to, grid.text.slice(from.start, from.end));
  const edits = order
    .toSorted((a, b) => a - b)
    .flatMap((place, at) => {
      const item = order[at];
      if (item === place) return [];
      const end = tier.kind === 'interval' ? [copy(tier.endSpan(item), tier.endSpan(place))] : [];
      return [
        copy(tier.startSpan(item), tier.startSpan(place)),
        ...end,
        copy(tier.labelSpan(item), tier.labelSpan(place)),
      ];
    });
  sortings.set(context, edits);
  return edits;
}
