import type { Language } from '../languages/language';
import { type DraftSyllable, type Interval, runsWithin } from './draft';
import { readWritten } from './labels';
import type { Speech } from './speech';

/** A Chinese character or a Latin letter or word, with the marks and punctuation that follow it. */
const WRITTEN_UNIT = /(?:[\p{Script=Han}Ａ-Ｚａ-ｚ]|[A-Za-z']+)[^\p{L}]*/gu;

/** One syllable's share of a label, with the span of the label that it covers. */
interface LabelPart {
  readonly text: string;
  readonly offset: number;
}

/** Cuts a label into one part for each of `count` syllables; undefined if they do not match. */
export function splitLabel(label: string, count: number): LabelPart[] | undefined {
  if (count === 1) return [{ text: label, offset: 0 }];
  if (readWritten(label).hanCount === 0) return undefined;
  const units = [...label.matchAll(WRITTEN_UNIT)];
  let surplus = units.length - count;
  const parts: LabelPart[] = [];
  for (const { 0: text, index: offset } of units) {
    const previous = parts.at(-1);
    if (previous && surplus > 0 && text.startsWith('儿')) {
      // Erhua: two characters, one syllable.
      parts[parts.length - 1] = { text: previous.text + text, offset: previous.offset };
      surplus--;
    } else parts.push({ text, offset });
  }
  return parts.length === count ? parts : undefined;
}

/** Gives Chinese characters to their syllables, and any word's punctuation to its last syllable. */
export function spreadText(
  intervals: readonly Interval[],
  syllables: readonly DraftSyllable[],
  { script }: Language,
): void {
  runsWithin(intervals, syllables).forEach(({ from, to }, index) => {
    if (from === to) return;
    const { label } = intervals[index];
    syllables[to - 1].punctuation ||= readWritten(label).punctuation;
    if (!script) return;
    splitLabel(label, to - from)?.forEach((part, offset) => {
      const { text, punctuation, hanCount } = readWritten(part.text);
      const syllable = syllables[from + offset];
      if (hanCount > 0 || !script.readRomanised(text)) syllable.text ||= text;
      syllable.punctuation ||= punctuation;
    });
  });
}

/** What people call a syllable: its own text, or else its word and its place there, "cheese" or "Mary 2/2". */
export function syllableName({ syllables, words, language }: Speech, index: number): string {
  const { text, initial, final, tone, word } = syllables[index];
  let name = text || (initial + final).replaceAll(' ', '');
  if (!text && !language.script && word >= 0) {
    const { from, to } = words[word].syllables;
    name = words[word].text + (to - from > 1 ? ` ${index - from + 1}/${to - from}` : '');
  }
  return tone && !text.endsWith(tone.name) ? `${name} (tone ${tone.name})` : name;
}
