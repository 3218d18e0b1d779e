import * as v from 'valibot';
import { firstWhere } from '../../base/numbers';
import { TONES } from '../../models/cdm/context';
import type { Take } from '../../prosody/take';
import { textOf } from './text';

/** Room in an entry for the group and the tone, below the context's 32-bit hash. */
const GROUP_STRIDE = 8;
const KEY_STRIDE = 2 ** 16;

/** How often each group of files gives each tone in each context. Kept by group, so that any can be left out. */
export interface ToneCounts {
  /** Sorted. Each is a context, a group and a tone in one number. */
  readonly entries: Float64Array;
  readonly counts: Uint32Array;
}

export const countsSchema: v.GenericSchema<unknown, ToneCounts> = v.pipe(
  v.object({ entries: v.instance(Float64Array), counts: v.instance(Uint32Array) }),
  v.check(
    ({ entries, counts }) =>
      entries.length === counts.length &&
      entries.every(
        (entry, at) => entry > (entries[at - 1] ?? -1) && TONES.includes((entry % GROUP_STRIDE) + 1),
      ),
    'The counts of tones are damaged',
  ),
);

export function countTones(groups: readonly (readonly Take[])[]): ToneCounts {
  const seen: number[] = [];
  groups.forEach((takes, group) => {
    for (const { speech } of takes) {
      textOf(speech).forEach(({ keys }, index) => {
        const { tone } = speech.syllables[index];
        if (tone) for (const key of keys) seen.push(key * KEY_STRIDE + group * GROUP_STRIDE + tone.value - 1);
      });
    }
  });
  const [entries, counts]: number[][] = [[], []];
  for (const entry of Float64Array.from(seen).sort()) {
    if (entry === entries.at(-1)) counts[counts.length - 1]++;
    else counts[entries.push(entry) - 1] = 1;
  }
  return { entries: Float64Array.from(entries), counts: Uint32Array.from(counts) };
}

/** The count of each tone in a context, in all groups but one. */
export function countsAt({ entries, counts }: ToneCounts, key: number, leftOut: number): number[] {
  const byTone = [0, 0, 0, 0, 0];
  const first = key * KEY_STRIDE;
  for (
    let at = firstWhere(entries.length, (index) => entries[index] >= first);
    entries[at] < first + KEY_STRIDE;
    at++
  ) {
    const rest = entries[at] - first;
    if (Math.floor(rest / GROUP_STRIDE) !== leftOut) byTone[rest % GROUP_STRIDE] += counts[at];
  }
  return byTone;
}
