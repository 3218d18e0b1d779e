// Cuts takes into pieces that are takes themselves.
import { deal } from '../../base/collections';
import { breakLevel } from '../../prosody/labels';
import type { Run, Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { Folds } from '../judge';
import { givenLabels, hasBreaks } from './levels';

const GROUP_COUNT = 5;
/** So many syllables in a row without any mark are not labelled yet. */
const UNLABELLED_SYLLABLES = 50;
const LONGEST_PIECE = 400;

/** The stretches of a take that have been labelled: all of it, unless the work is unfinished. */
export function labelledRuns(take: Take): Run[] {
  const { length } = take.speech.syllables;
  if (!hasBreaks(take)) return length > 0 ? [{ from: 0, to: length }] : [];
  const marked = givenLabels(take).flatMap((label, index) => (breakLevel(label) > 0 ? index : []));
  const runs: { from: number; to: number }[] = [];
  let to = 0;
  for (const index of marked) {
    const isResumed = index - to >= UNLABELLED_SYLLABLES;
    if (isResumed || runs.length === 0) runs.push({ from: isResumed ? index : 0, to });
    runs[runs.length - 1].to = to = index + 1;
  }
  if (runs.length > 0 && length - to < UNLABELLED_SYLLABLES) runs[runs.length - 1].to = length;
  return runs.filter((run) => run.to - run.from > 1 || length === 1);
}

export function labelledParts(take: Take): Take[] {
  return labelledRuns(take).map((run) => partOf(take, run));
}

/** GROUP_COUNT groups of about one size. Long recordings are cut at their strongest breaks. */
export function dealt(takes: readonly Take[]): Folds {
  const total = takes.reduce((count, { speech }) => count + speech.syllables.length, 0);
  const longest = Math.min(LONGEST_PIECE, Math.ceil(total / GROUP_COUNT));
  const pieces = takes.flatMap((take) => cutAtBreaks(take, longest));
  return deal(pieces, GROUP_COUNT);
}

function cutAtBreaks(take: Take, longest: number): Take[] {
  const levels = givenLabels(take).map(breakLevel);
  const pieces: Take[] = [];
  for (let from = 0, to: number; from < levels.length; from = to) {
    const reach = levels.slice(from + Math.floor(longest / 2), from + longest);
    const cut = from + Math.floor(longest / 2) + reach.lastIndexOf(Math.max(...reach)) + 1;
    to = levels.length - from <= longest ? levels.length : cut;
    pieces.push(partOf(take, { from, to }));
  }
  return pieces;
}

function partOf(take: Take, run: Run): Take {
  return run.to - run.from === take.speech.syllables.length
    ? take
    : { ...take, speech: sliceOf(take.speech, run) };
}

/** The syllables of a run with their phones and words, numbered afresh. */
function sliceOf(speech: Speech, run: Run): Speech {
  const syllables = speech.syllables.slice(run.from, run.to);
  const phones = { from: syllables[0].phones.from, to: syllables[syllables.length - 1].phones.to };
  const inWords = syllables.filter(({ word }) => word >= 0);
  const words = { from: inWords.at(0)?.word ?? 0, to: (inWords.at(-1)?.word ?? -1) + 1 };
  const index = (at: number, { from, to }: Run): number => (at >= from && at < to ? at - from : -1);
  const within = (inner: Run, { from, to }: Run): Run => ({
    from: Math.min(to, Math.max(from, inner.from)) - from,
    to: Math.min(to, Math.max(from, inner.to)) - from,
  });
  return {
    ...speech,
    phones: speech.phones
      .slice(phones.from, phones.to)
      .map((phone) => ({ ...phone, syllable: index(phone.syllable, run) })),
    syllables: syllables.map((own) => ({
      ...own,
      phones: within(own.phones, phones),
      word: index(own.word, words),
    })),
    words: speech.words.slice(words.from, words.to).map((word) => ({
      ...word,
      phones: within(word.phones, phones),
      syllables: within(word.syllables, run),
    })),
  };
}
