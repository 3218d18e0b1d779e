// What SubRip and WebVTT share.
import { mention } from '../textgrid/spelling';
import { type Line, type ListedItem, tidyTime } from './listing';
import type { Report } from './located';

const TIME = /^(?:(\d+):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,3}))?$/;
/** As WhisperX writes who speaks. */
const DIARISED = /^\[(SPEAKER_\d+)\]: ?/;
const TIMING = /^(\S*?)\s*-->\s*(\S*)/;

/** Each cue, with its lines joined and its markup still in. A cue's number or name stands on the line before its times. */
export function readCues(lines: readonly Line[], example: string, report: Report): ListedItem[] {
  const cues: ListedItem[] = [];
  const isTiming = (at: number): boolean => lines.at(at)?.text.includes('-->') === true;
  const hasText = (at: number): boolean =>
    !!lines.at(at)?.text && !isTiming(at) && !(isTiming(at + 1) && /^\d+$/.test(lines[at].text));
  // YouTube opens a cue with a line of one space.
  const isSpoken = (at: number): boolean =>
    hasText(at) ||
    (hasText(at + 1) &&
      !isTiming(at + 2) &&
      isTiming(at - 1) &&
      lines[at].end > lines[at].start &&
      !lines[at].text);
  for (let at = 0; at < lines.length; at++) {
    const { text } = lines[at];
    if (text === '' || (isTiming(at + 1) && !isTiming(at))) continue;
    const first = at;
    while (isSpoken(at + 1)) at++;
    if (!isTiming(first)) {
      const wrong = lines[/^\d+$/.test(text) && at > first ? first + 1 : first];
      report.malformed(wrong, `A cue's times are expected here, as in ${example} --> ${example}`);
      continue;
    }
    const fields = TIMING.exec(text)?.slice(1) ?? [text];
    const [start, end] = fields.map(secondsIn);
    const notTime = fields.find((field) => Number.isNaN(secondsIn(field)));
    const spoken = lines
      .slice(first + 1, at + 1)
      .map((line) => line.text)
      .join(' ');
    const [prefix = '', speaker] = DIARISED.exec(spoken) ?? [];
    const label = spoken.slice(prefix.length);
    if (notTime !== undefined)
      report.malformed(lines[first], `${mention(notTime)} is no time such as ${example}`);
    else
      cues.push({
        tier: 'utterances',
        start,
        end,
        label,
        speaker,
        span: { start: lines[first].start, end: lines[at].end },
      });
  }
  return cues;
}

/** A cue's text without the tags that `markup` matches. */
export function withoutMarkup(label: string, markup: RegExp, report: Report): string {
  const plain = label.replace(markup, '');
  if (plain !== label) report.losses.add('Markup such as italics is left out');
  return plain.trim();
}

function secondsIn(field: string): number {
  const [whole, hours = 0, minutes, seconds, fraction = 0] = TIME.exec(field) ?? [];
  return whole
    ? tidyTime(3600 * Number(hours) + 60 * Number(minutes) + Number(`${seconds}.${fraction}`))
    : NaN;
}
