// Predicted prominence, in the labels and units that the labelled files use.
import { argMax } from '../../base/numbers';
import { middleOf } from '../../prosody/draft';
import { isProminentLabel, isWeakLabel } from '../../prosody/prominence';
import type { Take } from '../../prosody/take';
import type { DraftLabel, Notation, Writing } from '../judge';
import { CLASS_COUNT, hasMarks, marksOf, PLAIN, PROMINENT, UNLABELLED, WEAK } from './marks';
import { anyProminent, classPosteriors, measure, type ProminenceModel } from './model';
import { beatsByWord, isProminent, UNTYPED_ACCENT } from './sites';

/** The form names the unit, and whether plain ones are spelt out: "syllables", "plain syllables", "accent points". */
export function writingOf(take: Take): Writing | undefined {
  if (!hasMarks(take)) return undefined;
  const { tier, items, sources, plainLabel } = marksOf(take);
  const spansSyllables = [...sources.keys()].some((beat) =>
    [items[beat - 1], items[beat + 1]].includes(items[beat]),
  );
  const unit = take.grid.tiers[tier].kind === 'point' ? 'points' : spansSyllables ? 'words' : 'syllables';
  const kind = tier === take.speech.roles.tones ? 'accent ' : plainLabel === '' ? '' : 'plain ';
  return { form: kind + unit, tiers: [tier] };
}

export function draftProminence(
  model: ProminenceModel,
  take: Take,
  { form, tiers: [{ name, labels }] }: Notation = {
    form: 'plain words',
    tiers: [{ name: 'prominence', labels: ['prominent', 'plain'] }],
  },
): DraftLabel[] {
  const measures = measure(take);
  const { beats } = measures;
  const posteriors = classPosteriors(model, measures);
  const given = hasMarks(take) ? marksOf(take, beats).classes : undefined;
  const isMark = (label: string): boolean => isProminentLabel(label, take.config);
  const spelt = {
    [PROMINENT]: form.startsWith('accent') ? UNTYPED_ACCENT : (labels.find(isMark) ?? 'prominent'),
    [WEAK]: labels.find(isWeakLabel),
    [PLAIN]: form.startsWith('plain')
      ? labels.find((label) => !isMark(label) && !isWeakLabel(label))
      : undefined,
  };
  const shareOf = (beat: number, label: number): number => posteriors[beat * CLASS_COUNT + label];

  return beatsByWord(measures).flatMap((own, word) => {
    const prominent = anyProminent(posteriors, own);
    const peak = own[argMax(own.map((beat) => shareOf(beat, PROMINENT)))];
    // A prominent word has its likeliest syllable marked, and any other that is likelier than not.
    const isMarked = (beat: number): boolean =>
      beat === peak ? isProminent(prominent) : shareOf(beat, PROMINENT) > 0.5;
    return (form.endsWith('words') ? own.filter((beat) => beat === peak) : own).flatMap((beat) => {
      const isWeak = spelt[WEAK] !== undefined && shareOf(beat, WEAK) > shareOf(beat, PLAIN);
      const chosen = isMarked(beat) ? PROMINENT : isWeak ? WEAK : PLAIN;
      const label = spelt[chosen];
      if (label === undefined) return [];
      const time = Number(middleOf(beats[beat].nucleus ?? beats[beat]).toFixed(4));
      const unit = form.endsWith('words') ? take.speech.words[word] : beats[beat];
      const { start, end } = form.endsWith('points') ? { start: time, end: time } : unit;
      const ofWord = chosen === PROMINENT ? prominent : 1 - prominent;
      const probability = form.endsWith('words') ? ofWord : shareOf(beat, chosen);
      return { tier: name, start, end, label, probability, isLabelled: given && given[beat] !== UNLABELLED };
    });
  });
}
