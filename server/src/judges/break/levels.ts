// A corpus's break labels as ordered classes. Apart from fixes, only this file reads them.
import * as v from 'valibot';
import { tally } from '../../base/collections';
import { NO_BREAK } from '../../prosody/breaks';
import { breakLevel } from '../../prosody/labels';
import { phraseBreakLevel } from '../../prosody/phrases';
import type { Take } from '../../prosody/take';
import { prosodicRankOf } from '../../prosody/tier-names';
import { junctureSource, juncturesOf } from '../cdm/contexts';

export interface Scale {
  /** The commonest spelling of each level, weakest first. The first is no break. */
  readonly labels: readonly string[];
  /** The lowest class that ends a phrase. */
  readonly phraseClass: number;
  /** False where the edges of the words tier are the labels, so that it may not be read. */
  readonly mayReadWords: boolean;
}

export const scaleSchema: v.GenericSchema<unknown, Scale> = v.object({
  labels: v.pipe(v.array(v.string()), v.minLength(2), v.maxLength(10)),
  phraseClass: v.pipe(v.number(), v.integer(), v.minValue(1)),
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
  for (const [label] of [...tally(takes.flatMap(givenLabels))].sort((a, b) => b[1] - a[1])) {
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

function areWordsLabels({ speech: { breakForm, roles }, grid }: Take): boolean {
  if (breakForm?.kind !== 'tiers' || roles.words === undefined) return false;
  return !breakForm.isProsodic || prosodicRankOf(grid.tiers[roles.words].name) > 0;
}
