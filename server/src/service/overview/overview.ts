import { groupBy } from '../../base/collections';
import { sum } from '../../base/numbers';
import type { Overview } from '../../protocol/overview';
import type { Analysis } from '../analysis';
import { habitsAmong } from '../review/habits';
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
  const all = analysis.findings();
  const findings = groupBy(all, ({ rule, severity }) => `${rule}/${severity}`);
  return {
    gridCount: analysis.corpus.files.grid.length,
    hours: sum(files.map((file) => file.durationSec)) / 3600,
    speakers: [...speakers].map(([name, takes]) => ({
      name,
      files: takes.length,
      hours: sum(takes.map((take) => take.speechSec)) / 3600,
    })),
    inferences: inferencesOf(analysis),
    profiles: [...new Set(files.flatMap((file) => file.profiles))],
    missingAudio: { count: silent.length, uris: urisOf(silent) },
    findings: [...findings.values()].map((own) => ({
      rule: own[0].rule,
      severity: own[0].severity,
      count: own.length,
      uris: urisOf(own.map(({ file }) => file)),
    })),
    habits: [...habitsAmong(all).values()],
    models: analysis.models,
  };
}
