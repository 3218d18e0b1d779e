// Predicted breaks, in the form that the labelled files use.
import { NO_BREAK } from '../../prosody/breaks';
import { breakLevel, isCommonPause } from '../../prosody/labels';
import type { Take } from '../../prosody/take';
import type { DraftLabel, Notation, Prediction, Writing } from '../judge';
import { intervalOf, withMark } from './fix';
import { hasBreaks, labelledRuns } from './levels';

type Row = Prediction & { readonly index: number; readonly isLabelled: boolean };

export function writingOf({ speech: { breakForm: form } }: Take): Writing | undefined {
  if (form?.kind !== 'tiers') return form && { form: form.kind, tiers: [form.tier] };
  if (!form.isProsodic) return undefined;
  return {
    form: form.levels[0].level === 1 ? 'words' : 'phrases',
    tiers: form.levels.map(({ tier }) => tier),
  };
}

/** @param predictions One for each syllable. */
export function draftBreaks(
  take: Take,
  predictions: readonly Prediction[],
  { form, tiers }: Notation = { form: 'points', tiers: [{ name: 'breaks', labels: [] }] },
): DraftLabel[] {
  const { syllables, words, language, roles } = take.speech;
  const runs = hasBreaks(take) ? labelledRuns(take) : [];
  const rows = predictions.map((row, index) => ({
    ...row,
    index,
    isLabelled: runs.some(({ from, to }) => index >= from && index < to),
  }));
  const [{ name, labels }] = tiers;
  const prefix = labels.some((label) => label.includes('#')) ? '#' : '';

  if (form === 'labels') {
    const named = take.grid.tiers.findIndex((tier) => tier.name === name);
    const tier = named >= 0 ? named : (roles.characters ?? roles.words ?? roles.syllables);
    return tier === undefined ? [] : onLabels(take, tier, prefix, rows);
  }
  if (form === 'words' || form === 'phrases') {
    return tiers.flatMap((tier, rank) => {
      const isWritten = take.grid.tiers.some(
        (own) => own.name === tier.name && !own.labels.every(isCommonPause),
      );
      if (isWritten && runs.length === 0) return [];
      return unitsOf(rows, (row) => breakLevel(row.label) >= rank + (form === 'words' ? 1 : 2)).map(
        (unit) => ({
          ...joined(unit),
          tier: tier.name,
          // A tier of units holds their text, or else one name for all.
          label: tier.labels.length === 1 ? tier.labels[0] : textOf(take, unit) || tier.name,
        }),
      );
    });
  }
  // MAE-ToBI gives every word's end an index, and some Mandarin corpora every syllable's.
  const writesZero = labels.includes(prefix + NO_BREAK);
  const isMarked = ({ label, index }: Row): boolean =>
    label !== NO_BREAK ||
    (writesZero &&
      (language.script !== undefined || words[syllables[index].word]?.syllables.to === index + 1));
  return unitsOf(rows, isMarked).flatMap((unit) => {
    const [last, whole] = [unit[unit.length - 1], joined(unit)];
    if (!isMarked(last)) return [];
    return {
      ...whole,
      start: form === 'points' ? last.end : whole.start,
      tier: name,
      label: prefix + last.label,
    };
  });
}

function onLabels(take: Take, tier: number, prefix: string, rows: readonly Row[]): DraftLabel[] {
  const data = take.grid.tiers[tier];
  const itemOf = ({ index }: Row): number => intervalOf(data, take.speech.syllables[index]);
  return unitsOf(
    rows,
    (row) => row.index === rows.length - 1 || itemOf(row) !== itemOf(rows[row.index + 1]),
  ).flatMap((unit) => {
    const item = itemOf(unit[0]);
    const written = data.labels.at(item);
    if (written === undefined || unit.every(({ label }) => label === NO_BREAK)) return [];
    const label = unit.reduce(
      (text, row) => withMark(text, row.index - unit[0].index, unit.length, prefix, row.label) ?? text,
      written,
    );
    const whole = { ...joined(unit), start: data.starts[item], end: data.ends[item], tier, label };
    return label === written && !whole.isLabelled ? [] : whole;
  });
}

/** Cuts after each row that passes, and after the last. */
function unitsOf(rows: readonly Row[], ends: (row: Row) => boolean): Row[][] {
  const units: Row[][] = [];
  rows.forEach((row, at) => (at === 0 || ends(rows[at - 1]) ? units.push([row]) : units.at(-1)?.push(row)));
  return units;
}

/** A unit is as certain as its least certain juncture. */
function joined(unit: readonly Row[]): Omit<DraftLabel, 'tier' | 'label'> {
  return {
    start: unit[0].start,
    end: unit[unit.length - 1].end,
    probability: unit.reduce((least, { probability }) => Math.min(least, probability), 1),
    isLabelled: unit.some(({ isLabelled }) => isLabelled),
  };
}

function textOf({ speech: { syllables, words, language } }: Take, unit: readonly Row[]): string {
  const own = unit.map(({ index }) => syllables[index]);
  if (language.script) return own.map(({ text }) => text).join('');
  return [...new Set(own.flatMap(({ word }) => words[word] ?? []))].map(({ text }) => text).join(' ');
}
