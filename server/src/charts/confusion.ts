import type { TopLevelSpec } from 'vega-lite';
import { sum } from '../base/numbers';
import { colour, type Figure, figure, oneLine, rounded, type Row, type Sourced } from './figure';

export interface ConfusionMatrix<Cell = Sourced> {
  readonly title: string;
  readonly labels: readonly string[];
  /** Cells that are left out count 0. */
  readonly cells: readonly (Cell & {
    readonly given: string;
    readonly predicted: string;
    readonly count: number;
  })[];
}

const CELL_PIXELS = 54;
/** The characters that fit under a column. */
const LONGEST_UPRIGHT = 7;

/** Held-out confusions, as in the CDM paper's Tables 3 and 5: each column of a matrix adds up to 100%. */
export function confusionChart(title: string, matrices: readonly ConfusionMatrix[]): Figure {
  const panels = matrices.map((matrix) => {
    const total = sum(matrix.cells.map(({ count }) => count));
    const agreeing = sum(
      matrix.cells.map(({ given, predicted, count }) => (given === predicted ? count : 0)),
    );
    const scale = { domain: matrix.labels.map(oneLine) };
    const areLong = matrix.labels.some(({ length }) => length > LONGEST_UPRIGHT);
    const axis = { ticks: false, domain: false, labelPadding: 6, labelFontSize: 12 };
    return {
      title: {
        text: matrix.title,
        subtitle: `${((100 * agreeing) / Math.max(1, total)).toFixed(1)}% of ${total.toLocaleString('en')} agree`,
        fontSize: 12,
        frame: 'group',
        offset: 8,
      },
      width: { step: CELL_PIXELS },
      height: { step: CELL_PIXELS },
      data: { values: cellRows(matrix) },
      encoding: {
        x: {
          field: 'given',
          type: 'nominal',
          title: 'Label in the corpus',
          scale,
          axis: { ...axis, labelAngle: areLong ? -35 : 0 },
        },
        y: { field: 'predicted', type: 'nominal', title: "Model's label", scale, axis },
        tooltip: [
          { field: 'given', title: 'In the corpus' },
          { field: 'predicted', title: 'Predicted' },
          { field: 'count', title: 'Count' },
          { field: 'percent', title: 'Share of the column (%)' },
        ],
      },
      layer: [
        { mark: { type: 'rect', fill: null, stroke: colour('faint') } },
        {
          mark: { type: 'rect', color: colour('primary'), cursor: 'pointer' },
          encoding: {
            // Never fully opaque, so that the ink stays legible on it in every theme.
            opacity: {
              field: 'percent',
              type: 'quantitative',
              scale: { type: 'sqrt', domain: [0, 100], range: [0, 0.6] },
              legend: null,
            },
          },
        },
        {
          mark: { type: 'text', dy: -6, fontSize: 13, fontWeight: 'bold', cursor: 'pointer' },
          transform: [{ filter: 'datum.count > 0' }],
          encoding: { text: { field: 'percent', format: '.1f' } },
        },
        {
          mark: { type: 'text', dy: 10, fontSize: 10, cursor: 'pointer' },
          encoding: { text: { field: 'count', format: ',' } },
        },
      ],
    };
  });
  const rows = matrices.flatMap((matrix) =>
    cellRows(matrix).map(({ given, predicted, count, percent }) => ({
      matrix: matrix.title,
      given,
      predicted,
      count,
      percent,
    })),
  );
  const note =
    'Percentages of each column, over counts. Each file is judged by a model that never trained on it.';
  return figure(title, [note], { columns: 2, spacing: 32, concat: panels } as TopLevelSpec, rows);
}

function cellRows({ labels, cells }: ConfusionMatrix): Row[] {
  return labels.flatMap((given) => {
    const column = cells.filter((cell) => cell.given === given);
    const total = sum(column.map(({ count }) => count));
    return labels.map((predicted) => {
      const { count = 0, source } = column.find((cell) => cell.predicted === predicted) ?? {};
      const percent = rounded((100 * count) / Math.max(1, total), 1);
      return { given: oneLine(given), predicted: oneLine(predicted), count, percent, source };
    });
  });
}
