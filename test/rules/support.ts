/** Rows of adjacent intervals, each 0.1 s long. A label between ⟦ and ⟧ is marked with its quotes. */
export function intervals(...labels: string[]) {
  return labels.map((label, item) => `${item / 10} ${(item + 1) / 10} ${quoted(label)}`);
}

/** Rows of points, from labels by time. */
export function points(labels: Record<number, string>) {
  return Object.entries(labels)
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([time, label]) => `${time} ${quoted(label)}`);
}

function quoted(label: string) {
  return label.startsWith('⟦') ? `⟦"${label.slice(1, -1)}"⟧` : `"${label}"`;
}
