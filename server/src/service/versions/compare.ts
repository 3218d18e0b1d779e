import { argMax } from '../../base/numbers';
import type { Annotation } from '../../corpus/annotation';
import type { Comparison } from '../../protocol/compare';
import { summarise } from '../../textgrid/compare/describe';
import { matchTiers } from '../../textgrid/compare/match-tiers';
import { describeExtent, diffGrids, isSameExtent } from '../../textgrid/diff';
import type { GridData, TierData } from '../../textgrid/grid';
import { doubtsAbout } from './load';

/** Either version may be absent, for a file that was added or deleted. */
export function compareVersions(older: Annotation | undefined, newer: Annotation | undefined): Comparison {
  const extent = (older ?? newer)?.grid ?? { start: 0, end: 0 };
  const absent: GridData = { start: extent.start, end: extent.end, tiers: [] };
  const differences = diffGrids(older?.grid ?? absent, newer?.grid ?? absent);
  const notes = [older, newer].flatMap((version) => (version ? doubtsAbout(version) : []));
  const mismatch = older && newer && whyUnrelated(older, newer);
  if (mismatch) notes.push(`${mismatch}: are they versions of one grid?`);
  if (older && newer && differences.length === 0 && !isStoredAlike(older, newer))
    notes.push(`${newer.path} differs only in form, encoding, layout, spelling or comments.`);
  return { summary: summarise(differences), differences, notes };
}

/** Why two grids seem to be of different recordings. One that was cut, shifted or stretched is still related. */
export function whyUnrelated(a: Annotation, b: Annotation): string | undefined {
  if (a.grid.tiers.length === 0 || b.grid.tiers.length === 0) return undefined;
  const matches = [...matchTiers(a.grid.tiers, b.grid.tiers)];
  if (matches.length === 0) return `${a.path} and ${b.path} have no tier in common`;
  if (isSameExtent(a.grid, b.grid)) return undefined;
  // On a tier of a few codes, any two recordings have runs in common.
  const richest = matches[argMax(matches.map(([tier]) => new Set(tier.labels).size))];
  if (sharesRuns(...richest) || matches.some((match) => sharesTimes(...match))) return undefined;
  return `${a.path} (${describeExtent(a.grid)}) and ${b.path} (${describeExtent(b.grid)}) have different labels and times throughout`;
}

/** Whether half of the shorter tier's runs of three labels are in the other too. With none, it may be a mere draft. */
function sharesRuns(a: TierData, b: TierData): boolean {
  const [fewer, more] = [runsOf(a), runsOf(b)].sort((x, y) => x.length - y.length);
  const known = new Set(more);
  return 2 * fewer.filter((run) => known.has(run)).length >= fewer.length;
}

function runsOf(tier: TierData): string[] {
  const labels = tier.labels.filter(Boolean);
  return labels.slice(2).map((label, at) => `${labels[at]}\n${labels[at + 1]}\n${label}`);
}

/** Aligners put all times on one grid of frames, so a few are shared by chance. */
function sharesTimes(a: TierData, b: TierData): boolean {
  const known = new Set(Array.from(a.starts).slice(1));
  const shared = Array.from(b.starts).filter((time) => known.has(time)).length;
  return shared > 1 && 2 * shared >= Math.min(a.labels.length, b.labels.length);
}

function isStoredAlike(a: Annotation, b: Annotation): boolean {
  return a.text === b.text && a.file.encoding === b.file.encoding && a.file.hasBom === b.file.hasBom;
}
