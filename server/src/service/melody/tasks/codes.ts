import type { Failure } from '../../../base/errors';
import type { TimeRange } from '../../../base/units';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { codeOf, timedCodeOf } from '../../../melody/code';
import { type FoundStretch, stretchesBySpeaker } from '../../../melody/melody';
import { nounFor } from '../../../melody/units';
import type { Unit } from '../../../protocol/melody';
import { loadMelodies } from '../sources';

export interface CodingOptions {
  readonly unit: Unit;
  readonly durations?: boolean;
}

export interface FileCodes {
  readonly path: string;
  readonly speakers: readonly {
    readonly name: string;
    readonly stretches: readonly (TimeRange & { readonly label: string; readonly code: string })[];
  }[];
  readonly failures: readonly Failure[];
}

/** Codes a file's stretches as letters. */
export default async function melodyCodesTask(
  { entry, unit, durations }: CodingOptions & { entry: Entry & { found?: readonly FoundStretch[] } },
  context: TaskContext,
): Promise<FileCodes> {
  const write = durations ? timedCodeOf : codeOf;
  const { melodies, failures } = await loadMelodies(context, entry);
  const speakers = stretchesBySpeaker(melodies, unit, entry.found).map((stretches, at) => ({
    name: melodies[at].speaker,
    stretches: stretches
      .map(({ start, end, label }) => ({
        start,
        end,
        label,
        code: write(melodies[at].slopes({ start, end })),
      }))
      .filter(({ code }) => code !== ''),
  }));
  if (failures.length === 0 && speakers.every(({ stretches }) => stretches.length === 0)) {
    failures.push({
      path: entry.path,
      cause: `It has no ${unit === 'file' ? 'speech' : nounFor(unit)} with F0`,
    });
  }
  return { path: entry.path, speakers, failures };
}
