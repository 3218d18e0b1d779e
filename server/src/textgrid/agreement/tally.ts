import { getOrAdd } from '../../base/collections';
import { sum } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { TierAgreement } from '../../protocol/agreement';
import type { TierComparison } from './dispute';
import { pairUp } from './pair-up';

interface Counts {
  a: number;
  b: number;
  both: number;
}

/** The counts behind one tier's figures. Those of several files add up, so the figures are of the pooled items. */
export class Tally {
  private readonly labels = new Map<string, Counts>();
  private readonly boundaries: Counts = { a: 0, b: 0, both: 0 };
  private offsetsSec = 0;

  static of({ labels, times }: TierComparison, toleranceSec: number, skipsEmpty = false): Tally {
    const tally = new Tally();
    labels.a.forEach((a, at) => {
      const b = labels.b[at];
      if (skipsEmpty && a === '' && b === '') return;
      tally.countsOf(a).a++;
      tally.countsOf(b).b++;
      if (a === b) tally.countsOf(a).both++;
    });

    const [a, b] = [times.a, times.b].map((own) => own.map((time) => ({ start: time, end: time })));
    // As many pairs as there can be, and among such pairings the closest.
    const weigh = (x: TimeRange, y: TimeRange): number => 1 - Math.abs(x.start - y.start) / (a.length + 2);
    const pairs = pairUp(a, b, toleranceSec, weigh);
    add(tally.boundaries, { a: a.length, b: b.length, both: pairs.length });
    tally.offsetsSec = sum(pairs.map(([i, j]) => Math.abs(times.a[i] - times.b[j])));
    return tally;
  }

  add(other: Tally): void {
    for (const [label, counts] of other.labels) add(this.countsOf(label), counts);
    add(this.boundaries, other.boundaries);
    this.offsetsSec += other.offsetsSec;
  }

  figures(): Omit<TierAgreement, 'tier' | 'tierB'> {
    const labels = [...this.labels]
      .map(([label, counts]) => ({ label, ...counts, agreement: (2 * counts.both) / (counts.a + counts.b) }))
      .sort((x, y) => y.a + y.b - x.a - x.b || (x.label < y.label ? -1 : 1));
    const items = sum(labels.map(({ a }) => a));
    const agreed = sum(labels.map(({ both }) => both));
    // Cohen (1960), with both shares multiplied by items², which keeps them whole.
    const byChance = sum(labels.map(({ a, b }) => a * b));
    const { a, b, both } = this.boundaries;
    return {
      items,
      agreement: ratio(agreed, items),
      kappa: ratio(agreed * items - byChance, items * items - byChance),
      labels,
      boundaries: { a, b, both, agreement: ratio(2 * both, a + b), meanOffset: ratio(this.offsetsSec, both) },
    };
  }

  private countsOf(label: string): Counts {
    return getOrAdd(this.labels, label, () => ({ a: 0, b: 0, both: 0 }));
  }
}

function add(total: Counts, more: Counts): void {
  total.a += more.a;
  total.b += more.b;
  total.both += more.both;
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
