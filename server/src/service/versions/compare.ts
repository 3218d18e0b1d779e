import type { Annotation } from '../../corpus/annotation';
import type { Comparison } from '../../protocol/compare';
import { summarise } from '../../textgrid/compare/describe';
import { matchTiers } from '../../textgrid/compare/match-tiers';
import { diffGrids } from '../../textgrid/diff';
import type { Grid, GridData } from '../../textgrid/grid';
import { describeAt } from './load';

/** Either version may be absent, for a file that was added or deleted. */
export function compareVersions(older: Annotation | undefined, newer: Annotation | undefined): Comparison {
  const extent = (older ?? newer)?.grid ?? { start: 0, end: 0 };
  const absent: GridData = { start: extent.start, end: extent.end, tiers: [] };
  const differences = diffGrids(older?.grid ?? absent, newer?.grid ?? absent);
  const notes = [older, newer].flatMap((version) => {
    const fault = version?.grid.faults.find(({ isHarmless }) => !isHarmless);
    return version && fault ? [`${describeAt(version, fault)}. What could be recovered is compared.`] : [];
  });
  if (older && newer && shareNoTier(older.grid, newer.grid)) {
    notes.push(`${older.path} and ${newer.path} have no tier in common: are they versions of one grid?`);
  }
  if (older && newer && differences.length === 0 && !isStoredAlike(older, newer)) {
    notes.push('The files differ only in form, encoding, layout, spelling or comments.');
  }
  return { summary: summarise(differences), differences, notes };
}

export function shareNoTier(a: Grid, b: Grid): boolean {
  return a.tiers.length > 0 && b.tiers.length > 0 && matchTiers(a.tiers, b.tiers).size === 0;
}

function isStoredAlike(a: Annotation, b: Annotation): boolean {
  return a.text === b.text && a.file.encoding === b.file.encoding && a.file.hasBom === b.file.hasBom;
}
