import type { GridData, TierData } from '../textgrid/grid';
import { type DraftSyllable, type Interval, middleOf, runsWithin } from './draft';
import { isCommonPause, readWritten } from './labels';
import { memoise } from './memo';
import type { BreakForm, Layout, Roles } from './speech';
import { splitLabel } from './syllable-text';
import { prosodicRankOf, readTierName } from './tier-names';
import type { IntervalsOf } from './turns';

export const NO_BREAK = '0';

const isBlank = (label: string): boolean => label.trim() === '';
const levelOfLabel = memoise((label) => (isCommonPause(label) ? '' : label.trim().replace(/^#/, '')));

/** A scheme of break marks has no more names than this, once their digits are left out. */
const MAX_MARK_NAMES = 4;

/** Whether a tier's labels are what was said, with or without break marks on them, rather than marks alone. */
export function holdsSpeech({ kind, labels }: TierData, name: string): boolean {
  if (kind === 'point') return false;
  if (['words', 'characters', 'syllables', 'phones'].includes(readTierName(name)?.role ?? '')) return true;
  const written = labels.filter((label) => !isCommonPause(label));
  const names = new Set(written.map((label) => label.replace(/\P{L}/gu, '')));
  const isText = (label: string): boolean =>
    readWritten(label).hanCount > 0 || (readWritten(label).mark !== '' && readWritten(label).text !== '');
  return names.size > MAX_MARK_NAMES || written.some(isText);
}

/** How a grid writes its breaks; undefined if it has none, as where a tier of breaks is still blank. */
export function findBreakForm(
  grid: GridData,
  layout: Layout,
  roles: Roles,
  syllableCount: number,
): BreakForm | undefined {
  if (roles.breaks !== undefined) {
    const { kind, labels } = grid.tiers[roles.breaks];
    const example = labels.find((label) => !isBlank(label));
    if (example !== undefined) {
      return {
        kind: kind === 'point' ? 'points' : 'intervals',
        tier: roles.breaks,
        prefix: example.includes('#') ? '#' : '',
      };
    }
  }
  // Where several tiers have marks, those that intona.json names come first.
  const rankOf = (tier: number): number =>
    tier === roles.breakMarks ? 0 : layout.tiers[tier]?.ground === 'stated' ? 1 : 2;
  const texts = [roles.breakMarks, roles.characters, roles.words, roles.syllables].filter(
    (tier) => tier !== undefined,
  );
  for (const tier of texts.sort((a, b) => rankOf(a) - rankOf(b))) {
    const marked = grid.tiers[tier].labels.find((label) => readWritten(label).mark);
    if (marked === undefined) continue;
    const prefix = readWritten(marked).mark.includes('#') ? '#' : '';
    if (prefix || !areToneDigits(grid.tiers[tier], syllableCount)) return { kind: 'labels', tier, prefix };
  }
  return roles.breaks === undefined ? formOfTiers(grid, roles, syllableCount) : undefined;
}

/** Sets each syllable's break, and the item that holds it. */
export function readBreaks(
  form: BreakForm,
  syllables: readonly DraftSyllable[],
  intervalsOf: IntervalsOf,
): void {
  for (const syllable of syllables) {
    syllable.breakAfter = NO_BREAK;
    syllable.breakSource = syllable.source;
  }
  if (form.kind === 'tiers') {
    form.levels.forEach(({ tier, level }, rank) =>
      readEdges(intervalsOf(tier), String(level), rank === 0, syllables),
    );
  } else if (form.kind === 'labels') readLabelMarks(intervalsOf(form.tier), syllables);
  else readOwnTier(intervalsOf(form.tier), syllables);
}

/** Some corpora write each character's tone after it, where others write the break. */
function areToneDigits(tier: TierData, syllableCount: number): boolean {
  const digits = tier.labels.map((label) => readWritten(label).level).filter(Boolean);
  return (
    digits.includes('5') ||
    (digits.length >= 6 && digits.length >= syllableCount && !digits.includes(NO_BREAK))
  );
}

function formOfTiers(grid: GridData, roles: Roles, syllableCount: number): BreakForm | undefined {
  if (grid.tiers[roles.words ?? -1]?.hasEstimatedTimes) return undefined;
  const levels = (roles.phraseLevels ?? []).map((tier, rank) => ({ tier, level: rank + 2 }));
  let isProsodic = levels.length > 0;
  if (roles.words !== undefined && roles.words !== roles.characters) {
    const words = grid.tiers[roles.words];
    const written = words.labels.filter((label) => !isBlank(label));
    // A `Word` tier with one character an interval, whose digits are yet to be written, marks no words.
    const isCharacters =
      written.length >= Math.max(5, syllableCount) &&
      written.every((label) => readWritten(label).hanCount <= 2) &&
      written.some((label) => readWritten(label).hanCount > 0);
    if (written.length > 0 && !isCharacters) levels.unshift({ tier: roles.words, level: 1 });
    isProsodic ||= prosodicRankOf(words.name) > 0;
  }
  return levels.length > 0 ? { kind: 'tiers', levels, isProsodic } : undefined;
}

/** A mark belongs to the last syllable whose middle it follows: ToBI puts it at or slightly after the word's end. */
function readOwnTier(marks: readonly Interval[], syllables: readonly DraftSyllable[]): void {
  let next = 0;
  for (const { tier, item, start, end, label } of marks) {
    while (next < syllables.length && middleOf(syllables[next]) <= end) next++;
    const syllable = syllables[next - 1];
    if (!syllable) continue;
    const level = levelOfLabel(label);
    const isPauseInterval = start < end && start > middleOf(syllable);
    if (level === '' && (isPauseInterval || syllable.breakAfter !== NO_BREAK)) continue;
    syllable.breakAfter = level || NO_BREAK;
    syllable.breakSource = { tier, item };
  }
}

function readLabelMarks(intervals: readonly Interval[], syllables: readonly DraftSyllable[]): void {
  runsWithin(intervals, syllables).forEach(({ from, to }, index) => {
    const { tier, item, label } = intervals[index];
    const parts = splitLabel(label, to - from);
    for (let at = from; at < to; at++) {
      const part = parts?.[at - from].text ?? (at === to - 1 ? label : '');
      syllables[at].breakAfter = readWritten(part).level || NO_BREAK;
      syllables[at].breakSource = { tier, item };
    }
  });
}

/** Units need no labels: any interval that holds a syllable is one. */
function readEdges(
  units: readonly Interval[],
  level: string,
  isSmallest: boolean,
  syllables: readonly DraftSyllable[],
): void {
  runsWithin(units, syllables).forEach(({ from, to }, index) => {
    if (from === to) return;
    const source = { tier: units[index].tier, item: units[index].item };
    for (let at = isSmallest ? from : to - 1; at < to; at++) syllables[at].breakSource = source;
    syllables[to - 1].breakAfter = level;
  });
}
