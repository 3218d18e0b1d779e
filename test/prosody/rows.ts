/** Rows for `grid`: one interval of this length for each word of a text. */
export const rowsFrom = (labels: string, sec: number) =>
  labels.split(' ').map((label, at) => `${at * sec} ${(at + 1) * sec} "${label}"`);
