import { groupBy } from '../../base/collections';
import { sum } from '../../base/numbers';
import type { Overview } from '../../protocol/overview';
import type { Analysis } from '../analysis';
import { inferencesOf } from './inferences';

/** More files than this are of no use in a list. */
const MAX_LISTED = 300;

export function describeCorpus(
  analysis: Analysis,
  uriOf: (path: string) => string,
): Omit<Overview, 'activity' | 'wasCancelled'> {
  const surveyed = [...analysis.soundStage.files.values()];
  const [files, entries] = [surveyed.map(({ file }) => file), surveyed.map(({ entry }) => entry)];
  const urisOf = (paths: string[]): string[] => [...new Set(paths)].slice(0, MAX_LISTED).map(uriOf);
  const silent = entries.filter((entry) => !entry.audioPath).map((entry) => entry.path);
  const speakers = groupBy(
    files.flatMap((file) => file.takes),
    (take) => take.speaker,
  );
  const roles = groupBy(
    files.flatMap(
      ({ outline }) => outline?.tiers.flatMap(({ role, name }) => (role ? { role, tier: name } : [])) ?? [],
    ),
    ({ role, tier }) => `${role}/${tier}`,
  );
  const findings = groupBy(analysis.findings(), ({ rule, severity }) => `${rule}/${severity}`);
  return {
    gridCount: analysis.corpus.files.grid.length,
    hours: sum(files.map((file) => file.durationSec)) / 3600,
    speakers: [...speakers].map(([name, takes]) => ({
      name,
      files: takes.length,
      hours: sum(takes.map((take) => take.speechSec)) / 3600,
    })),
    roles: [...roles.values()].map((uses) => ({ ...uses[0], files: uses.length })),
    inferences: inferencesOf(analysis),
    profiles: [...new Set(files.flatMap((file) => file.profiles))],
    missingAudio: { count: silent.length, uris: urisOf(silent) },
    findings: [...findings.values()].map((own) => ({
      rule: own[0].rule,
      severity: own[0].severity,
      count: own.length,
      uris: urisOf(own.map(({ file }) => file)),
    })),
    models: analysis.models,
  };
}
