import type { TierData } from '../textgrid/grid';

export interface Labelled {
  readonly start: number;
  readonly end: number;
  readonly label: string;
}

/** A tier of items that are in time order. The stretches between them become empty intervals. */
export function intervalTier(
  name: string,
  { start, end }: { start: number; end: number },
  items: readonly Labelled[],
): TierData {
  const edges = [start];
  const labels: string[] = [];
  const extendTo = (time: number, label: string): void => {
    edges.push(time);
    labels.push(label);
  };
  for (const item of items) {
    if (item.start > edges[labels.length]) extendTo(item.start, '');
    extendTo(item.end, item.label);
  }
  if (end > edges[labels.length]) extendTo(end, '');
  return { kind: 'interval', name, start, end, starts: edges.slice(0, -1), ends: edges.slice(1), labels };
}
