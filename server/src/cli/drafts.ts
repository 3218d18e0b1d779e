import type { DraftSummary } from '../service/drafts';
import { displayPath, print, printable, printJson } from './output';

export function printDrafts(drafts: readonly DraftSummary[], format: string): void {
  const rows = drafts.map(({ path, targets, count, certainty, doubts }) => ({
    file: displayPath(path),
    tiers: targets,
    labels: count,
    certainty: Number(certainty.toFixed(3)),
    doubts: doubts.map(({ start, end, label, probability }) => ({ start, end, label, probability })),
  }));
  if (format === 'json') return printJson(rows);
  const lines = rows.map(({ file, tiers, labels, certainty, doubts }) => {
    const least = doubts.map(({ label, start }) => `${label} at ${start.toFixed(2)} s`).join(', ');
    return [file, tiers.join(', '), String(labels), certainty.toFixed(3), least].map(printable).join('\t');
  });
  print(['file\ttiers\tlabels\tcertainty\tleast certain', ...lines].join('\n'));
}
