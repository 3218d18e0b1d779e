/** A table of results that any front can print. A missing value is null. */
export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number | null)[])[];
  readonly note?: string;
}

/** The heading and the rows as people read them. */
export function cellTexts({ columns, rows }: Table): string[][] {
  const decimals = columns.map((_, column) => decimalsFor(rows.map((row) => row[column])));
  return [columns, ...rows].map((row) =>
    row.map((cell, column) => (typeof cell === 'number' ? cell.toFixed(decimals[column]) : (cell ?? 'n/a'))),
  );
}

/** None for counts, one for percentages, three for shares and kappas. */
function decimalsFor(column: Table['rows'][number]): number {
  const numbers = column.filter((cell) => typeof cell === 'number');
  if (numbers.every(Number.isInteger)) return 0;
  return numbers.every((value) => Math.abs(value) <= 1) ? 3 : 1;
}
