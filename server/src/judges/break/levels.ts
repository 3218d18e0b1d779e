// A corpus's break labels as ordered classes. Apart from fixes, only this file reads them.
import * as v from 'valibot';
import { byFrequency } from '../../base/collections';
import type { Stored } from '../../base/stored';
import { NO_BREAK } from '../../prosody/breaks';
import { breakLevel } from '../../prosody/labels';
import { phraseBreakLevel } from '../../prosody/phrases';
import type { Run } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { prosodicRankOf } from '../../prosody/tier-names';
import { junctureSource, juncturesOf } from '../cdm/contexts';
import { extentOf, sliceTake } from '../stretches';

/** So many syllables in a row without any mark are not labelled yet. */
const [UNLABELLED_SYLLABLES, UNLABELLED_AT_CUT] = [50, 8];

export type Scale = Stored<typeof scaleSchema>;

export const scaleSchema = v.object({
  /** The commonest spelling of each level, weakest first. The first is no break. */
  labels: v.pipe(v.array(v.string()), v.minLength(2), v.maxLength(10)),
  /** The lowest class that ends a phrase. */
  phraseClass: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** False where the edges of the words tier are the labels, so that it may not be read. */
  mayReadWords: v.boolean(),
});

/** Lexical words alone are not breaks. */
export function hasBreaks({ speech }: Take): boolean {
  return junctureSource(speech) === 'breaks' && speech.syllables.length > 0;
}

/** The label after each syllable. Where a take marks no breaks, a word's end is 1 and a pause 2. */
export function givenLabels(take: Take): string[] {
  return hasBreaks(take)
    ? take.speech.syllables.map(({ breakAfter }) => breakAfter ?? NO_BREAK)
    : juncturesOf(take).map(String);
}

export function scaleOf(takes: readonly Take[]): Scale {
  const byLevel = new Map([[0, NO_BREAK]]);
  for (const label of byFrequency(takes.flatMap(givenLabels))) {
    if (!byLevel.has(breakLevel(label))) byLevel.set(breakLevel(label), label);
  }
  const levels = [...byLevel].sort((a, b) => a[0] - b[0]);
  const phraseLevel = phraseBreakLevel(takes[0].speech);
  return {
    labels: levels.map(([, label]) => label),
    phraseClass: Math.min(levels.length - 1, levels.filter(([level]) => level < phraseLevel).length),
    mayReadWords: !takes.some(areWordsLabels),
  };
}

/** The class of each given label. A level that the scale lacks counts as the next one below, or else as the first break. */
export function classesOf({ labels }: Scale, take: Take): Uint8Array {
  return Uint8Array.from(givenLabels(take), (given) => {
    const level = breakLevel(given);
    return level === 0
      ? 0
      : Math.max(
          1,
          labels.findLastIndex((label) => breakLevel(label) <= level),
        );
  });
}

/** The runs of a take's syllables that have been labelled: all of them, unless the work is unfinished. */
export function labelledRuns(take: Take): Run[] {
  const { length } = take.speech.syllables;
  if (!hasBreaks(take)) return length > 0 ? [{ from: 0, to: length }] : [];
  // Beyond the cut edge of a stretch, unlabelled speech may go on.
  const [lead, tail] = (['start', 'end'] as const).map((edge) =>
    extentOf(take)[edge] === take.grid[edge] ? UNLABELLED_SYLLABLES : UNLABELLED_AT_CUT,
  );
  const runs: { from: number; to: number }[] = [];
  givenLabels(take).forEach((label, index) => {
    if (breakLevel(label) === 0) return;
    const open = runs.at(-1);
    if (open && index - open.to < UNLABELLED_SYLLABLES) open.to = index + 1;
    else runs.push({ from: open || index >= lead ? index : 0, to: index + 1 });
  });
  const last = runs.at(-1);
  if (last && length - last.to < tail) last.to = length;
  return runs.filter((run) => run.to - run.from > 1 || length === 1);
}

export function labelledParts(take: Take): Take[] {
  const { syllables } = take.speech;
  return labelledRuns(take)
    .map(({ from, to }) =>
      sliceTake(take, {
        start: from > 0 ? syllables[from].start : -Infinity,
        end: syllables.at(to)?.start ?? Infinity,
      }),
    )
    .filter(({ speech }) => speech.syllables.length > 0);
}

function areWordsLabels({ speech: { breakForm, roles }, grid }: Take): boolean {
  if (breakForm?.kind !== 'tiers' || roles.words === undefined) return false;
  return !breakForm.isProsodic || prosodicRankOf(grid.tiers[roles.words].name) > 0;
}
