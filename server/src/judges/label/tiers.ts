// Which tiers may hold categories, and their labelled items.
import { derived, groupBy, tally } from '../../base/collections';
import { firstWhere, median, sum } from '../../base/numbers';
import { countOf, formatMs, overlapping, type TimeRange } from '../../base/units';
import { middleOf } from '../../prosody/draft';
import { isCommonPause } from '../../prosody/labels';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { isDraftTier } from '../../prosody/tier-names';
import type { NotEnoughEvidence } from '../judge';
import { extentOf, isWithin } from '../stretches';

/** A point's start and end are the same. */
export interface Item extends TimeRange, ItemRef {
  readonly label: string;
}

/** The fewest labels on a tier, and the fewest uses of a label that is learnt. A draft will be checked, so it needs less. */
export const FEWEST = { toJudge: { labels: 40, uses: 10 }, toPredict: { labels: 20, uses: 3 } };
/** More are words or phones. */
const MOST_CLASSES = 30;
/** On a tier of categories, the labels that are common enough make up this share. */
const LEAST_COVERAGE = 0.7;
/** No contour is this long. */
const LONGEST_USUAL_SEC = 12;
/** A tier follows something else when that explains this share of its labels. */
const NEARLY_ALL = 0.9;
/** An edge tone may lie this far outside its speaker's speech. */
const REACH_SEC = 0.05;

/** The tiers of a take that no other judge or role accounts for, by their names without the speaker's. */
export const categoryTiers = derived(({ speech, tiers = [] }: Take): ReadonlyMap<string, number> => {
  const { speaker: own, breakMarks } = speech.roles;
  const toneSource = speech.syllables.at(0)?.tone?.source.tier;
  const accounted = [breakMarks, speech.toneTier, toneSource];
  const found = new Map<string, number>();
  tiers.forEach(({ speaker, name, role, ground }, tier) => {
    // Names of tunes look like a transcript.
    const isFree =
      !role || role === 'tones' || ((role === 'phrases' || role === 'transcript') && ground !== 'stated');
    const subject = name.trim();
    if (!isFree || accounted.includes(tier) || (speaker !== '' && speaker !== own) || isDraftTier(name))
      return;
    if (subject && !found.has(subject)) found.set(subject, tier);
  });
  return found;
});

/** The items of a tier in a take, blank or not. Where speakers share the tier, each has those within their speech. */
export function itemsOf(take: Take, subject: string): Item[] {
  const tier = categoryTiers(take).get(subject);
  if (tier === undefined) return [];
  const { starts, ends, labels } = take.grid.tiers[tier];
  const { speech, stretch } = take;
  // A stretch in which only others speak has no phrases, and so no labels.
  const { words, syllables, phones } = speech.roles;
  const isTranscribed = speech.phrases.length > 0 || (words ?? syllables ?? phones) !== undefined;
  const isShared = speech.speaker !== '' && take.tiers?.[tier].speaker === '' && isTranscribed;
  const extent = extentOf(take);
  const items: Item[] = [];
  let item = firstWhere(labels.length, (index) => ends[index] >= extent.start);
  for (; item < labels.length && starts[item] <= extent.end; item++) {
    const own = { start: starts[item], end: ends[item], tier, item, label: labels[item].trim().normalize() };
    if (
      own.end >= own.start &&
      (!stretch || isWithin(stretch, own)) &&
      (!isShared || speaksAlone(take, middleOf(own)))
    )
      items.push(own);
  }
  return items;
}

function speaksAlone({ speech, grid, tiers = [] }: Take, time: number): boolean {
  if (overlapping(speech.phrases, { start: time - REACH_SEC, end: time + REACH_SEC }).length === 0)
    return false;
  const turns = grid.tiers.find((_, tier) => tiers.at(tier)?.role === 'speaker');
  if (!turns || tiers.some(({ speaker }) => speaker === speech.speaker)) return true;
  // Both speakers are within reach where a turn ends, and an overlap is labelled with both names.
  const named = turns.labels.at(firstWhere(turns.labels.length, (item) => turns.ends[item] >= time)) ?? '';
  return isCommonPause(named.trim()) || lettersOf(named) === lettersOf(speech.speaker);
}

/** Without blanks and pauses. On a point, `_` or `#` is a label like any other. */
export function labelledItems(take: Take, subject: string): Item[] {
  const isPause = (label: string): boolean =>
    isCommonPause(label) || (take.config.labels?.pause?.includes(label) ?? false);
  return itemsOf(take, subject).filter(({ start, end, label }) =>
    start === end ? label !== '' : !isPause(label),
  );
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The labels to learn, the commonest first; or why the tier holds no categories of sound. */
export function classesOf(
  takes: readonly { take: Take; items: readonly Item[] }[],
  fewest: { labels: number; uses: number },
): string[] | NotEnoughEvidence {
  const items = takes.flatMap((own) => own.items);
  const uses = [...tally(items.map(({ label }) => label))].sort(
    ([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1),
  );
  const common = uses.filter(([, count]) => count >= fewest.uses).slice(0, MOST_CLASSES);
  const isOpenSet = (uses.at(MOST_CLASSES)?.[1] ?? 0) >= FEWEST.toJudge.uses;
  const coveredCount = sum(common.map(([, count]) => count));
  const usualSec = median(items.map(({ start, end }) => end - start));
  const refusals: [isSo: () => boolean, cause: string][] = [
    [() => items.length < fewest.labels, `${fewest.labels} labels are needed, and there are ${items.length}`],
    [
      () => isOpenSet || coveredCount < LEAST_COVERAGE * items.length,
      `its labels are too varied for categories (${countOf(uses.length, 'different one')})`,
    ],
    [() => common.length < 2, `two labels must each be used ${fewest.uses} times`],
    [
      () => usualSec > LONGEST_USUAL_SEC,
      `its intervals usually last ${formatMs(usualSec)}, longer than a contour`,
    ],
    [() => isNumbering(takes.map((own) => own.items)), 'its labels number its items'],
    [() => sum(takes.map(spelledCount)) > items.length / 2, 'its labels spell what is said'],
    [() => followsSpeaker(takes), 'its labels follow the speaker'],
  ];
  const missing = refusals.find(([isSo]) => isSo())?.[1];
  return missing ? { missing } : common.map(([label]) => label);
}

/** As in `L1 H1 L2 H2`: the number says where an item is, not how it sounds. */
function isNumbering(lists: readonly (readonly Item[])[]): boolean {
  let [repeats, steps] = [0, 0];
  for (const items of lists) {
    const latest = new Map<string, number>();
    for (const { label } of items) {
      const [, stem, digits] = /^(\D*)(\d+)$/.exec(label) ?? [];
      if (!digits) continue;
      if (latest.has(stem) && digits !== '1') repeats++;
      if (latest.get(stem) === Number(digits) - 1) steps++;
      latest.set(stem, Number(digits));
    }
  }
  return steps >= NEARLY_ALL * repeats && steps >= sum(lists.map(({ length }) => length)) / 10;
}

function spelledCount({ take: { speech }, items }: { take: Take; items: readonly Item[] }): number {
  return items.filter((item) => {
    const letters = lettersOf(item.label);
    const inner = { start: item.start + 0.01, end: item.end - 0.01 };
    const spells = (texts: string[]): boolean => letters !== '' && lettersOf(texts.join('')) === letters;
    return (
      spells(overlapping(speech.words, inner).map(({ text }) => text)) ||
      spells(overlapping(speech.phones, inner).map(({ base }) => base))
    );
  }).length;
}

/** Those with too few labels to show a habit are one group. */
export function bySpeaker<T extends { take: Take }>(uses: readonly T[]): T[][] {
  // A name within a grid, such as `A`, is often someone else in the next.
  const groups = groupBy(uses, ({ take }) =>
    take.speech.speaker ? `${take.path} ${take.speaker}` : take.speaker,
  );
  const isFew = ({ length }: T[]): boolean => length < FEWEST.toJudge.uses;
  return [...[...groups.values()].filter((own) => !isFew(own)), [...groups.values()].filter(isFew).flat()];
}

/** Whether nearly all of the way from the commonest label to all labels is gained by knowing who speaks. */
function followsSpeaker(takes: readonly { take: Take; items: readonly Item[] }[]): boolean {
  const all = takes.flatMap(({ take, items }) => items.map(({ label }) => ({ take, label })));
  const commonest = (uses: typeof all): number =>
    Math.max(0, ...tally(uses.map(({ label }) => label)).values());
  return sum(bySpeaker(all).map(commonest)) - commonest(all) > NEARLY_ALL * (all.length - commonest(all));
}
