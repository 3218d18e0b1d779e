import type { TopLevelSpec } from 'vega-lite';
import { groupBy } from '../base/collections';
import { type Figure, figure, PALETTE, rounded, type Sourced } from './figure';

interface FactorWeight extends Sourced {
  readonly tone: string;
  /** From 1 to 3. */
  readonly state: number;
  /** The paper's abbreviation. */
  readonly factor: string;
  readonly importance: number;
}

const FACTOR_NAMES = new Map([
  ['SP', 'SP: syllable position'],
  ['LT', 'LT: tone before'],
  ['RT', 'RT: tone after'],
  ['CPh', 'CPh: own phone'],
  ['LPh', 'LPh: phone before'],
  ['RPh', 'RPh: phone after'],
]);
const STATE_NAMES = ['onset', 'main', 'offset'];

/** The importance of each contextual factor, by tone and by state (CDM paper, Figure 1). */
export function factorsChart(weights: readonly FactorWeight[]): Figure {
  const values = weights.map(({ tone, state, factor, importance, source }) => ({
    tone: `Tone ${tone}`,
    state: STATE_NAMES[state - 1],
    factor: FACTOR_NAMES.get(factor) ?? factor,
    importance: rounded(importance, 3),
    source,
  }));
  const factors = [...FACTOR_NAMES.values()];
  const spec: TopLevelSpec = {
    data: { values },
    facet: { field: 'tone', type: 'nominal', title: null },
    columns: 3,
    resolve: { axis: { x: 'independent' } },
    spacing: 14,
    spec: {
      width: 180,
      height: 170,
      mark: { type: 'bar', cursor: 'pointer' },
      encoding: {
        x: {
          field: 'state',
          type: 'ordinal',
          title: 'State',
          scale: { domain: STATE_NAMES },
          axis: { labelAngle: 0 },
        },
        xOffset: { field: 'factor', type: 'nominal', scale: { domain: factors } },
        y: { field: 'importance', type: 'quantitative', title: 'Importance (sum of 1 / depth)' },
        color: {
          field: 'factor',
          type: 'nominal',
          title: 'Factor',
          scale: { domain: factors, range: PALETTE },
          legend: { orient: 'bottom', columns: 3, columnPadding: 18 },
        },
        tooltip: [
          { field: 'tone', title: 'Tone' },
          { field: 'state', title: 'State' },
          { field: 'factor', title: 'Factor' },
          { field: 'importance', title: 'Importance' },
        ],
      },
    },
  };
  const note = "A factor weighs more the earlier the tone model's trees ask about it.";
  const unsplit = [...groupBy(weights, ({ tone }) => tone)]
    .filter(([, own]) => own.every(({ importance }) => importance === 0))
    .map(([tone]) => tone);
  const lack =
    unsplit.length > 0 ? [`Not enough syllables to tell the factors of tone ${unsplit.join(', ')}.`] : [];
  const rows = weights.map(({ tone, state, factor }, i) => ({
    tone,
    state,
    factor,
    importance: values[i].importance,
  }));
  return figure('Importance of contextual factors', [note, ...lack], spec, rows);
}
