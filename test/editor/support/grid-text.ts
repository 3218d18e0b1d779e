import { writeGrid } from '../../../server/src/textgrid/write';

/** A sound grid in Praat's long form, with one tier of intervals that last a second each. */
export function gridText(labels: string[], name = 'notes') {
  const extent = { start: 0, end: labels.length };
  const [starts, ends] = [labels.map((_, i) => i), labels.map((_, i) => i + 1)];
  return writeGrid(
    { ...extent, tiers: [{ kind: 'interval', name, ...extent, starts, ends, labels }] },
    'long',
  );
}
