import type { TimeRange } from '../../../base/units';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import type { Slope } from '../../../melody/code';
import { speakersIn } from '../../../melody/melody';
import { updatedCode } from '../../../melody/written-code';
import { loadMelodies } from '../sources';

export interface WrittenCodes {
  readonly entry: Entry;
  readonly lines: readonly { readonly code: string; readonly range: TimeRange }[];
}

/** For each line, the code that it should have if that differs; or why the source cannot say. */
export type Recoded = { readonly updates: readonly (string | undefined)[] } | { readonly cause: string };

/** Compares written codes with their source's F0. */
export default async function melodyRecodeTask(
  { entry, lines }: WrittenCodes,
  context: TaskContext,
): Promise<Recoded> {
  const { melodies, failures } = await loadMelodies(context, entry);
  if (melodies.length === 0) return { cause: failures[0]?.cause ?? 'Its times are not usable' };
  const slopesIn = (range: TimeRange): Slope[][] =>
    speakersIn(melodies, range).map((melody) => melody.slopes(range));
  return { updates: lines.map(({ code, range }) => updatedCode(code, slopesIn(range))) };
}
