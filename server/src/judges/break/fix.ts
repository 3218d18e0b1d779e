// Writes a break in the form that its grid uses.
import { firstWhere } from '../../base/numbers';
import { NO_BREAK } from '../../prosody/breaks';
import { middleOf } from '../../prosody/draft';
import { breakLevel, isCommonPause, readWritten } from '../../prosody/labels';
import type { BreakForm, Speech, Syllable } from '../../prosody/speech';
import { splitLabel } from '../../prosody/syllable-text';
import type { Take } from '../../prosody/take';
import type { GridChange } from '../../protocol/grid-change';
import { joinLabels } from '../../textgrid/editor/item-changes';
import type { TierData } from '../../textgrid/grid';
import { ROUNDING_SEC } from '../../base/tolerances';

type Form<Kind> = Extract<BreakForm, { kind: Kind }>;
type Marks = Exclude<BreakForm, { kind: 'tiers' }>;

/** The changes that put `label` after a syllable; none where the grid's form cannot hold it there. */
export function changesFor(take: Take, index: number, label: string): GridChange[] {
  const form = take.speech.breakForm;
  if (!form) return [];
  if (form.kind === 'tiers') return onUnitTiers(take, form, index, breakLevel(label));
  return form.kind === 'labels' ? onLabel(take, form, index, label) : onOwnTier(take, form, index, label);
}

function onOwnTier(
  { grid, speech }: Take,
  { kind, tier, prefix }: Marks,
  index: number,
  level: string,
): GridChange[] {
  const { breakSource, end, word } = speech.syllables[index];
  const { labels, starts, ends } = grid.tiers[tier];
  if (breakSource?.tier === tier) {
    const { item } = breakSource;
    // MAE-ToBI gives every word's end an index, and some corpora every syllable's.
    const isWordEnd = speech.words[word]?.syllables.to === index + 1;
    const zeroCount = labels.filter((label) => label.trim() === prefix + NO_BREAK).length;
    const needsZero = speech.language.script
      ? zeroCount > 0
      : isWordEnd && !speech.profiles.includes('gtobi');
    // Whatever else the label holds, such as a remark, stays.
    const around = aroundMark(labels[item]);
    if (!around) return [];
    const [before, after] = around;
    if (before + after !== '')
      return [{ kind: 'setLabel', tier, item, label: before + prefix + level + after }];
    if (level !== NO_BREAK || needsZero) return [{ kind: 'setLabel', tier, item, label: prefix + level }];
    return [
      kind === 'points' ? { kind: 'removeItem', tier, item } : { kind: 'setLabel', tier, item, label: '' },
    ];
  }
  if (kind === 'points') return [{ kind: 'insertItem', tier, start: end, end, label: prefix + level }];
  const item = firstWhere(ends.length, (at) => ends[at] > end);
  return starts[item] < end
    ? [{ kind: 'splitInterval', tier, time: end, labels: [prefix + level, labels[item]] }]
    : [];
}

/** What a label on a tier of breaks holds before and after its mark; undefined if no one part is the mark. */
function aroundMark(label: string): [string, string] | undefined {
  const tokens = [...label.matchAll(/\S+/g)];
  if (tokens.length <= 1) return ['', ''];
  const marks = tokens.filter(([token]) => /\d/.test(token));
  if (marks.length !== 1) return undefined;
  return [label.slice(0, marks[0].index), label.slice(marks[0].index + marks[0][0].length)];
}

function onLabel(
  { grid, speech }: Take,
  { tier, prefix }: Marks,
  index: number,
  level: string,
): GridChange[] {
  const source = speech.syllables[index].breakSource;
  if (source?.tier !== tier) return [];
  const { before, count } = syllablesIn(speech, grid.tiers[tier], source.item, index);
  const label = withMark(grid.tiers[tier].labels[source.item], before, count, prefix, level);
  return label === undefined ? [] : [{ kind: 'setLabel', tier, item: source.item, label }];
}

/** A label of `count` syllables with a level after one of them; undefined if that syllable cannot be found in it. */
export function withMark(
  label: string,
  syllable: number,
  count: number,
  prefix: string,
  level: string,
): string | undefined {
  const part =
    splitLabel(label, count)?.[syllable] ?? (syllable === count - 1 ? { text: label, offset: 0 } : undefined);
  if (!part) return undefined;
  const { body, tail } = readWritten(part.text);
  // A bare digit is a mark only after a Chinese character.
  const sign = readWritten(body + prefix + level).level === level ? prefix : '#';
  const written = body + (level === NO_BREAK ? '' : sign + level) + tail;
  return label.slice(0, part.offset) + written + label.slice(part.offset + part.text.length);
}

/** The first interval that ends after a syllable's middle. */
export function intervalOf({ ends }: TierData, syllable: Syllable): number {
  return firstWhere(ends.length, (item) => ends[item] > middleOf(syllable));
}

/** Every tier up to the level gets an edge at the juncture, and every tier above it loses its edge there. */
function onUnitTiers(
  { grid, speech }: Take,
  { levels }: Form<'tiers'>,
  index: number,
  wanted: number,
): GridChange[] {
  const [syllable, next] = [speech.syllables[index], speech.syllables.at(index + 1)];
  if (!next) return [];
  return levels.flatMap(({ tier, level }) => {
    const data = grid.tiers[tier];
    const [left, right] = [syllable, next].map((own) => intervalOf(data, own));
    if (right === data.ends.length || (left !== right) === level <= wanted) return [];
    return left === right ? cut(speech, data, tier, left, index) : join(data, tier, left, right);
  });
}

/** A pause at the juncture gets an empty interval of its own. */
function cut(speech: Speech, data: TierData, tier: number, item: number, index: number): GridChange[] {
  const [{ end }, { start }] = [speech.syllables[index], speech.syllables[index + 1]];
  const [left, right] = cutLabel(speech, data, item, index);
  if (start - end < ROUNDING_SEC) return [{ kind: 'splitInterval', tier, time: end, labels: [left, right] }];
  return [
    { kind: 'splitInterval', tier, time: end, labels: [left, ''] },
    { kind: 'splitInterval', tier, time: start, labels: ['', right] },
  ];
}

/** Text is cut between its characters, syllables or words. A name such as "PP" goes to both halves. */
function cutLabel(speech: Speech, data: TierData, item: number, index: number): [string, string] {
  const label = data.labels[item];
  const { before, count } = syllablesIn(speech, data, item, index);
  const offset = splitLabel(label, count)?.[before + 1].offset;
  if (offset !== undefined) return [label.slice(0, offset).trimEnd(), label.slice(offset)];
  const tokens = label.trim().split(/\s+/);
  const own = speech.syllables.slice(index - before, index - before + count);
  const wordsIn = (syllables: readonly Syllable[]): number => new Set(syllables.map(({ word }) => word)).size;
  const at =
    tokens.length === count
      ? before + 1
      : tokens.length === wordsIn(own)
        ? wordsIn(own.slice(0, before + 1))
        : 0;
  return at > 0 && at < tokens.length
    ? [tokens.slice(0, at).join(' '), tokens.slice(at).join(' ')]
    : [label, label];
}

function join({ labels }: TierData, tier: number, left: number, right: number): GridChange[] {
  const isName = labels.every((label) => label === labels[left] || isCommonPause(label));
  const between = labels.slice(left, right + 1).filter((label) => !isCommonPause(label));
  const label = isName ? labels[left] : between.reduce(joinLabels, '');
  return Array.from({ length: right - left }, (_, at) => ({
    kind: 'mergeIntervals',
    tier,
    item: left + at,
    label,
  }));
}

/** How many syllables an interval holds, and how many of them come before a given one. */
function syllablesIn(
  { syllables }: Speech,
  { starts, ends }: TierData,
  item: number,
  index: number,
): { before: number; count: number } {
  const [from, to] = [starts[item], ends[item]].map((time) =>
    firstWhere(syllables.length, (at) => middleOf(syllables[at]) >= time),
  );
  return { before: index - from, count: to - from };
}
