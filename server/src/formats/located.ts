// Builds the grid of a format that lists labelled stretches, and not tiers that are filled from end to end.
import type { Span } from '../base/span';
import type { NewItem } from '../protocol/grid-change';
import type { Grid, SyntaxFault, Tier } from '../textgrid/grid';
import { filled } from '../textgrid/items';

export interface LocatedItem extends NewItem {
  readonly span: Span;
  readonly labelSpan?: Span;
}

export interface LocatedTier extends Pick<Tier, 'name' | 'speaker' | 'hasEstimatedTimes'> {
  readonly items: readonly LocatedItem[];
  /** Its heading, in a format that has one. */
  readonly span?: Span;
}

export const NOWHERE: Span = { start: 0, end: 0 };

/** What a reader has to say of a file, beside its tiers. */
export class Report {
  readonly faults: SyntaxFault[] = [];
  readonly losses = new Set<string>();

  /** Something that could not be read, and is left out. */
  malformed(span: Span, message: string): void {
    this.faults.push({ kind: 'malformed', span, message });
  }
}

/** @param leastEnd The recording's length, in a format that states it. */
export function locatedGrid(text: string, tiers: readonly LocatedTier[], report: Report, leastEnd = 0): Grid {
  const end = tiers
    .flatMap(({ items }) => items)
    .reduce((most, item) => Math.max(most, item.start, item.end), leastEnd);
  return {
    text,
    form: 'foreign',
    start: 0,
    end,
    tiers: tiers.map((tier, index) => locatedTier(tier, index, end)),
    faults: report.faults.toSorted((a, b) => a.span.start - b.span.start),
    losses: [...report.losses],
    ...{ startTimeSpan: NOWHERE, endTimeSpan: NOWHERE, countSpan: NOWHERE },
  };
}

function locatedTier(
  { items: listed, span = NOWHERE, name, speaker, hasEstimatedTimes }: LocatedTier,
  index: number,
  end: number,
): Tier {
  // Copies, so that the grid keeps no parser's tree alive.
  const sorted = listed
    .map(({ start, end, label, span, labelSpan }): LocatedItem => ({ start, end, label, span, labelSpan }))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  // A stretch between two items stands just after the first.
  const items = filled(sorted, { start: 0, end }, (gap, before) => {
    const offset = (before?.span ?? span).end;
    return { ...gap, span: { start: offset, end: offset } };
  });
  const itemSpan = (item: number): Span => items[item].span;
  return {
    ...{ name, speaker, hasEstimatedTimes },
    ...{ kind: 'interval', index, start: 0, end },
    starts: items.map((item) => item.start),
    ends: items.map((item) => item.end),
    labels: items.map((item) => item.label),
    ...{ span, nameSpan: span, startTimeSpan: span, endTimeSpan: span, classSpan: span },
    ...{ countSpan: undefined, numberSpan: undefined, itemNumberSpan: () => undefined },
    ...{ itemSpan, startSpan: itemSpan, endSpan: itemSpan },
    labelSpan: (item) => items[item].labelSpan ?? items[item].span,
  };
}
