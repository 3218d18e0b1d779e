// Predicted tones, on the labels that carry tones in the labelled files: finals, vowels, syllables, words, or a tier of their own.
import { firstWhere, sum } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import { overlapShare } from '../../melody/melody';
import { middleOf } from '../../prosody/draft';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { toneChanges } from '../../prosody/tones';
import { splitSpeaker } from '../../prosody/tier-names';
import type { DraftLabel, Notation, Prediction, Writing } from '../judge';

export function writingOf({ speech, grid }: Take): Writing {
  const { roles, toneTier, syllables } = speech;
  if (toneTier !== undefined) {
    const { kind, starts, ends } = grid.tiers[toneTier];
    const fitOf = (placeOf: (index: number) => TimeRange): number =>
      sum(
        syllables.map(({ tone }, index) =>
          tone?.source.tier === toneTier
            ? overlapShare(placeOf(index), { start: starts[tone.source.item], end: ends[tone.source.item] })
            : 0,
        ),
      );
    const isOnVowels =
      kind === 'interval' && fitOf((index) => vowelOf(speech, index)) > fitOf((index) => syllables[index]);
    return { form: isOnVowels ? 'vowels' : kind, tiers: [toneTier] };
  }
  const carriers = [roles.phones, roles.syllables, roles.words].filter((tier) => tier !== undefined);
  return { form: 'marks', tiers: [...new Set(carriers)] };
}

function vowelOf({ phones, syllables }: Speech, index: number): TimeRange {
  const { from, to } = syllables[index].phones;
  const { start, end } = phones.slice(from, to).find(({ isNucleus }) => isNucleus) ?? syllables[index];
  return { start, end };
}

/** @param predictions One for each syllable. */
export function draftTones(
  { grid, speech }: Take,
  predictions: readonly Prediction[],
  { form, tiers }: Notation = { form: 'marks', tiers: [] },
): DraftLabel[] {
  const isLabelled = speech.syllables.every(({ tone }) => tone);
  const wanted = [...predictions.keys()].filter((index) => isLabelled || !speech.syllables[index].tone);
  if (form !== 'marks') {
    return wanted.map((index) => {
      const time = Number(middleOf(predictions[index]).toFixed(4));
      return {
        ...predictions[index],
        ...(form === 'point' && { start: time, end: time }),
        ...(form === 'vowels' && vowelOf(speech, index)),
        tier: tiers[0].name,
        isLabelled,
      };
    });
  }
  const examplesOf = (tier: number): readonly string[] =>
    tiers.find(({ name }) => name === splitSpeaker(grid.tiers[tier].name).rest)?.labels ??
    grid.tiers[tier].labels;
  const tones = new Map(wanted.map((index) => [index, predictions[index].label]));
  return toneChanges(grid, speech, tones, examplesOf).flatMap((change) => {
    if (change.kind !== 'setLabel') return [];
    const { tier, item, label } = change;
    if (!isLabelled && label === grid.tiers[tier].labels[item]) return [];
    const [start, end] = [grid.tiers[tier].starts[item], grid.tiers[tier].ends[item]];
    const from = firstWhere(predictions.length, (index) => predictions[index].end > start);
    const to = firstWhere(predictions.length, (index) => predictions[index].start >= end);
    const probability = Math.min(1, ...predictions.slice(from, to).map((row) => row.probability));
    return { tier, start, end, label, probability, isLabelled };
  });
}
