import { lazy } from '../../base/collections';
import { SAME_EDGE_SEC } from '../../base/tolerances';
import type { Run } from '../../prosody/speech';
import type { Grid, Tier } from '../../textgrid/grid';
import { forLatestGrid } from '../profiles/latest-grid';
import { onEach, type PartRule, type Rule } from '../rule';

/** Two tiers of one speaker, where each `outer` interval is made of whole `inner` ones. */
export interface Nesting {
  readonly grid: Grid;
  readonly outer: Tier;
  readonly inner: Tier;
  /** For each outer interval, the inner ones whose middle lies in it. */
  readonly runs: () => readonly Run[];
}

/** The tier in a role, if it has intervals. */
function intervalTier(grid: Grid, index: number | undefined): Tier | undefined {
  const tier = index === undefined ? undefined : grid.tiers[index];
  return tier?.kind === 'interval' && tier.labels.length > 0 ? tier : undefined;
}

export function nesting(grid: Grid, outerIndex?: number, innerIndex?: number): Nesting | undefined {
  const [outer, inner] = [intervalTier(grid, outerIndex), intervalTier(grid, innerIndex)];
  return outer && inner && outer !== inner && isOrdered(inner) && isOrdered(outer)
    ? { grid, outer, inner, runs: lazy(() => innerRuns(outer, inner)) }
    : undefined;
}

const wordsOverPhones = forLatestGrid(({ grid, layout }) =>
  layout.roles.flatMap((roles) => nesting(grid, roles.words, roles.phones) ?? []),
);

/** A rule on each speaker's words and phones. */
export const wordRule = (rule: PartRule<Nesting>): Rule => onEach(wordsOverPhones, rule);

/** A tier out of order has a finding already, and comparing it would only add false ones. */
function isOrdered({ starts, ends }: Tier): boolean {
  for (let item = 0; item < starts.length; item++) {
    if (!(ends[item] >= starts[item]) || (item > 0 && starts[item] < starts[item - 1])) return false;
  }
  return true;
}

function innerRuns(outer: Tier, { starts, ends }: Tier): Run[] {
  const firstFrom = (item: number, time: number): number => {
    while (item < starts.length && starts[item] + ends[item] < 2 * time) item++;
    return item;
  };
  let from = 0;
  return outer.labels.map((_label, item) => {
    from = firstFrom(from, outer.starts[item]);
    return { from, to: firstFrom(from, outer.ends[item]) };
  });
}

/** An edge of a labelled outer interval that no inner interval shares. */
export interface LooseEdge {
  readonly item: number;
  readonly edge: 'start' | 'end';
  readonly time: number;
  /** The inner interval that holds the edge or is nearest to it, and its nearer edge. */
  readonly innerItem: number;
  readonly innerEdge: 'start' | 'end';
  readonly innerTime: number;
}

export function looseEdges({ outer, inner }: Nesting, isPause: (label: string) => boolean): LooseEdge[] {
  const loose: LooseEdge[] = [];
  const lastInner = inner.labels.length - 1;
  let innerItem = 0;
  const visit = (item: number, edge: 'start' | 'end', time: number): void => {
    while (innerItem < lastInner && inner.starts[innerItem + 1] <= time) innerItem++;
    while (innerItem > 0 && inner.starts[innerItem] > time) innerItem--;
    const [start, end] = [inner.starts[innerItem], inner.ends[innerItem]];
    const nextStart = innerItem < lastInner ? inner.starts[innerItem + 1] : Infinity;
    const [toStart, toEnd, toNext] = [Math.abs(time - start), Math.abs(time - end), nextStart - time];
    if (Math.min(toStart, toEnd, toNext) < SAME_EDGE_SEC || isPause(outer.labels[item])) return;
    if (loose.at(-1)?.time === time) return;
    const nearest =
      toNext < toEnd
        ? { innerItem: innerItem + 1, innerEdge: 'start' as const, innerTime: nextStart }
        : toStart < toEnd
          ? { innerItem, innerEdge: 'start' as const, innerTime: start }
          : { innerItem, innerEdge: 'end' as const, innerTime: end };
    loose.push({ item, edge, time, ...nearest });
  };
  for (let item = 0; item < outer.labels.length; item++) {
    visit(item, 'start', outer.starts[item]);
    visit(item, 'end', outer.ends[item]);
  }
  return loose;
}
