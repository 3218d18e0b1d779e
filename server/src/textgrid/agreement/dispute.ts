import type { Disagreement, Side } from '../../protocol/agreement';
import type { NewItem } from '../../protocol/grid-change';
import { describeItems } from '../compare/describe';

export type BySide<T> = Readonly<Record<Side, T>>;

export interface Dispute extends Omit<Disagreement, 'tier'> {
  /** All items of the other side's tier, by time, once it has taken this side's version. */
  settle(winner: Side): NewItem[];
}

/** What comparing two tiers gives. */
export interface TierComparison {
  /** The labels that A and B gave to the same things, as `categoryOf` spells them. */
  readonly labels: BySide<string[]>;
  /** The inner boundaries, or the points. */
  readonly times: BySide<readonly number[]>;
  readonly disputes: Dispute[];
}

export function otherSide(side: Side): Side {
  return side === 'a' ? 'b' : 'a';
}

/** Padding and the composition of accents cannot be seen, so they are no disagreement. */
export function categoryOf(label = ''): string {
  return /[^!-~]/.test(label) ? label.trim().normalize() : label;
}

export function describeSides(a: readonly NewItem[], b: readonly NewItem[]): string {
  return `A ${describeItems(a)}, B ${describeItems(b)}`;
}
