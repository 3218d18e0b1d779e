import type { NewItem } from '../protocol/grid-change';
import type { GridData, TierData } from '../textgrid/grid';
import { columnsOf, filled } from '../textgrid/items';
import type { Script, TimedSyllable } from './script';

/** The tiers of an example grid, in order, as lists that are easy to alter. */
export type Labels = Record<'words' | 'syllables' | 'phones' | 'breaks' | 'prominence', NewItem[]>;

export function labelScript({ syllables, durationSec }: Script): Labels {
  const perSyllable = (labelOf: (syllable: TimedSyllable) => string): NewItem[] =>
    syllables.map((syllable) => ({ start: syllable.start, end: syllable.end, label: labelOf(syllable) }));
  const phones = syllables.flatMap(({ initial, final, tone }) => [
    ...(initial ? [{ start: initial.start, end: initial.end, label: initial.name }] : []),
    { start: final.start, end: final.end, label: `${final.name}${tone}` },
  ]);
  const pinyin = perSyllable((syllable) => `${syllable.pinyin}${syllable.tone}`);
  const prominence = perSyllable((syllable) => (syllable.isProminent ? 'S' : '0'));
  return {
    words: withPauses(wordsOf(syllables), durationSec),
    syllables: withPauses(pinyin, durationSec),
    phones: withPauses(phones, durationSec, 'sil', 'sp'),
    breaks: syllables
      .filter((syllable) => syllable.breakAfter > 0)
      .map(({ end, breakAfter }) => ({ start: end, end, label: String(breakAfter) })),
    prominence: withPauses(prominence, durationSec),
  };
}

export function gridOf(labels: Record<string, NewItem[]>, durationSec: number): GridData {
  const tiers = Object.entries(labels).map(([name, items]): TierData => ({
    kind: name === 'breaks' ? 'point' : 'interval',
    name,
    start: 0,
    end: durationSec,
    ...columnsOf(items),
  }));
  return { start: 0, end: durationSec, tiers };
}

export function wordsOf(syllables: readonly TimedSyllable[]): NewItem[] {
  const words: NewItem[] = [];
  syllables.forEach(({ start, end, character }, i) => {
    if (i === 0 || syllables[i - 1].endsWord) words.push({ start, end, label: '' });
    const word = words[words.length - 1];
    word.end = end;
    word.label += character;
  });
  return words;
}

export function withPauses(
  speech: readonly NewItem[],
  end: number,
  edgeLabel = '',
  innerLabel = '',
): NewItem[] {
  return filled(speech, { start: 0, end }, (gap) => ({
    ...gap,
    label: gap.start > 0 && gap.end < end ? innerLabel : edgeLabel,
  }));
}
