// After a label or a time has changed in a long grid, only the speech around it is built again.
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../base/config';
import type { TimeRange } from '../base/units';
import { changedPart } from '../textgrid/changed-part';
import type { GridData } from '../textgrid/grid';
import { isTidy } from '../textgrid/time-order';
import { runIn } from './draft';
import { mayBePause } from './labels';
import type { Layout, Run, Speech } from './speech';
import { SpeechBuilder } from './structure';
import { wholeTiers } from './turns';

/** So many units on each side of an edit may change with it, must come out as before, and are built as context. */
const UNITS = { changed: 2, checked: 12, context: 24 };
/** The first labels of a tier decide its phone set, so an edit among them may change everything. */
const DECIDING_UNITS = 200;
const LISTS = ['phones', 'syllables', 'words'] as const;

export interface SpokenGrid {
  readonly grid: GridData;
  readonly speeches: readonly Speech[];
}

/** What `buildSpeeches` would give. Undefined where items came or went, or the edit may reach further than its neighbours. */
export function editedSpeeches(
  before: SpokenGrid,
  grid: GridData,
  layout: Layout,
  config: Config,
): Speech[] | undefined {
  const changed = changedPart(before.grid, grid);
  if (changed.start === -Infinity || layout.speakerTier !== undefined) return undefined;
  const isAlike = grid.tiers.every((tier, at) => {
    const old = before.grid.tiers[at];
    const keepsPauses = tier.labels.every(
      (label, item) =>
        label === old.labels[item] || !(mayBePause(label) || mayBePause(old.labels[item] ?? '')),
    );
    return tier.labels.length === old.labels.length && keepsPauses && isTidy(tier) && isTidy(old);
  });
  if (
    !isAlike ||
    !isDeepStrictEqual(
      layout.roles,
      before.speeches.map(({ roles }) => roles),
    )
  )
    return undefined;
  if (changed.start > changed.end) return [...before.speeches];

  const speeches = before.speeches.map((old) => {
    const builderOf = (range?: TimeRange): SpeechBuilder =>
      new SpeechBuilder(grid, layout, old.roles, wholeTiers(grid, range));
    const part = builderOf(widened(old, changed, UNITS.context)).build(
      old.speaker,
      config,
      old.syllables.length,
    );
    const whole = spliced(old, part, changed);
    return whole && { ...whole, phrases: builderOf().phrasesOf(whole) };
  });
  return speeches.every((speech) => speech !== undefined) ? speeches : undefined;
}

function spliced(old: Speech, part: Speech, changed: TimeRange): Speech | undefined {
  const formOf = ({ language, profiles, breakForm, toneTier }: Speech): unknown => [
    language,
    profiles,
    breakForm,
    toneTier,
  ];
  if (!isDeepStrictEqual(formOf(old), formOf(part))) return undefined;
  const [near, checked] = [widened(old, changed, UNITS.changed), widened(old, changed, UNITS.checked)];
  const [phones, syllables, words] = LISTS.map(
    (list) => runIn(old[list], checked).from - runIn(part[list], checked).from,
  );
  const moved = ({ from, to }: Run, by: number): Run => ({ from: from + by, to: to + by });
  const indexOf = (index: number, by: number): number => (index < 0 ? index : index + by);

  let fits = old.phones.length === 0 || runIn(old.phones, changed).from >= DECIDING_UNITS;
  const replaced = <Unit extends TimeRange>(
    was: readonly Unit[],
    now: readonly Unit[],
    place: (unit: Unit) => Unit,
  ): Unit[] => {
    const [run, free, own] = [runIn(was, checked), runIn(was, near), runIn(now, checked)];
    const units = now.slice(own.from, own.to).map(place);
    const isAsBefore = (unit: Unit, at: number): boolean =>
      (run.from + at >= free.from && run.from + at < free.to) || isDeepStrictEqual(unit, was[run.from + at]);
    fits &&= units.length === run.to - run.from && units.every(isAsBefore);
    return was.slice(0, run.from).concat(units, was.slice(run.to));
  };
  const speech = {
    ...old,
    phones: replaced(old.phones, part.phones, (phone) => ({
      ...phone,
      syllable: indexOf(phone.syllable, syllables),
    })),
    syllables: replaced(old.syllables, part.syllables, (own) => ({
      ...own,
      phones: moved(own.phones, phones),
      word: indexOf(own.word, words),
    })),
    words: replaced(old.words, part.words, (word) => ({
      ...word,
      phones: moved(word.phones, phones),
      syllables: moved(word.syllables, syllables),
    })),
  };
  return fits ? speech : undefined;
}

/** A range with so many more phones, syllables and words on each side. */
function widened(speech: Speech, range: TimeRange, count: number): TimeRange {
  let { start, end } = range;
  for (const units of LISTS.map((list) => speech[list]).filter(({ length }) => length > 0)) {
    const { from, to } = runIn(units, range);
    start = Math.min(start, units[from - count]?.start ?? -Infinity);
    end = Math.max(end, units[to - 1 + count]?.end ?? Infinity);
  }
  return { start, end };
}
