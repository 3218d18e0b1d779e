// How well predicted classes match given ones. Percentages have one decimal, and are null with nothing to count.
import { tally } from '../base/collections';
import { sum } from '../base/numbers';
import type { Table } from '../base/table';

export interface Outcome {
  readonly given: number;
  readonly predicted: number;
}

export type Detection = Record<'recall' | 'precision' | 'f1' | 'accuracy', number | null> & {
  marked: number;
};

export function percentage(part: number, whole: number): number | null {
  return whole > 0 ? Number(((100 * part) / whole).toFixed(1)) : null;
}

export function accuracy(outcomes: readonly Outcome[]): number | null {
  return percentage(outcomes.filter(({ given, predicted }) => given === predicted).length, outcomes.length);
}

/** Cohen's kappa: 0 where predictions agree with the labels only by chance, and 1 where they always do. Chance may know each outcome's stratum. */
export function kappa(outcomes: readonly Outcome[], strata = [outcomes]): number {
  const hitsByChance = (own: readonly Outcome[]): number => {
    const predictedCounts = tally(own.map(({ predicted }) => predicted));
    return sum(own.map(({ given }) => predictedCounts.get(given) ?? 0)) / own.length || 0;
  };
  const byChance = sum(strata.map(hitsByChance));
  const hits = outcomes.filter(({ given, predicted }) => given === predicted).length;
  return (hits - byChance) / (outcomes.length - byChance) || 0;
}

/** How well the classes that pass a test are found. A number stands for that class and all above it. */
export function detection(
  outcomes: readonly Outcome[],
  wanted: number | ((label: number) => boolean),
): Detection {
  const isWanted = typeof wanted === 'number' ? (label: number) => label >= wanted : wanted;
  const marked = outcomes.filter(({ given }) => isWanted(given));
  const found = outcomes.filter(({ predicted }) => isWanted(predicted)).length;
  const hits = marked.filter(({ predicted }) => isWanted(predicted)).length;
  return {
    marked: marked.length,
    recall: percentage(hits, marked.length),
    precision: percentage(hits, found),
    f1: percentage(2 * hits, marked.length + found),
    accuracy: percentage(outcomes.length - marked.length - found + 2 * hits, outcomes.length),
  };
}

/** The percentage of the labels of a given class that were predicted as another. */
export function confusionShare(
  outcomes: readonly Outcome[],
  given: number,
  predicted: number,
): number | null {
  const column = outcomes.filter((outcome) => outcome.given === given);
  return percentage(column.filter((outcome) => outcome.predicted === predicted).length, column.length);
}

/** @param labels The name of each class. */
export function confusionTable(
  title: string,
  labels: readonly string[],
  outcomes: readonly Outcome[],
): Table {
  const counts = tally(outcomes.map(({ given }) => given));
  return {
    title: `${title}, % of each reference column`,
    columns: ['Predicted', ...labels.map((label, given) => `${label} (${counts.get(given) ?? 0})`)],
    rows: labels.map((label, predicted) => [
      label,
      ...labels.map((_label, given) => confusionShare(outcomes, given, predicted)),
    ]),
  };
}
