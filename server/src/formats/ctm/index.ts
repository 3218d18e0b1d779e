import { groupBy } from '../../base/collections';
import type { Grid } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import type { Format } from '../format';
import {
  type Line,
  linesOf,
  listedGrid,
  type ListedItem,
  numberIn,
  soleRecording,
  soundLikePhones,
  tidyTime,
} from '../listing';
import { Report } from '../located';

const SHAPE = 'a line has a recording, a channel, a start, a duration and a label';

/** NIST's time-marked conversations, as Kaldi writes them. */
export const ctm: Format = {
  id: 'ctm',
  name: 'CTM',
  extensions: ['ctm'],
  isImported: true,
  read: (text) => soleRecording(text, readEach(text)),
  readEach,
};

function readEach(text: string): Map<string, Grid> {
  const lines = linesOf(text).filter((line) => line.text !== '' && !line.text.startsWith(';;'));
  const byRecording = groupBy(lines, (line) => line.text.split(/\s/, 1)[0]);
  return new Map([...byRecording].map(([id, own]) => [id, readRecording(text, own)]));
}

function readRecording(text: string, lines: readonly Line[]): Grid {
  const report = new Report();
  let isAlternative = false;
  const items = lines.flatMap((span): ListedItem[] => {
    const fields = span.text.split(/\s+/);
    const [, channel, from, duration, label] = fields;
    if (/^<ALT(?:_BEGIN|_END)?>$/.test(label)) {
      isAlternative = label === '<ALT>';
      report.losses.add('Only the first of the alternative words is kept');
      return [];
    }
    if (isAlternative) return [];
    const notTime = [from, duration].find((field) => Number.isNaN(numberIn(field)));
    if (fields.length < 5 || notTime !== undefined) {
      report.malformed(
        span,
        `${fields.length < 5 ? 'A field is missing' : `${mention(notTime ?? '')} is no time`}: ${SHAPE}`,
      );
      return [];
    }
    if (fields.length > 5) report.losses.add('The confidences, and any fields after them, are left out');
    const start = Number(from);
    return [{ tier: 'words', speaker: channel, start, end: tidyTime(start + Number(duration)), label, span }];
  });
  // Kaldi may mark each phone's place in its word, or leave the phones as numbers.
  const areMarked =
    items.filter(({ label }) => /_[BEIS]$|^\d+$|^[A-Z]{2}[012]$/.test(label)).length > items.length / 4;
  const arePhones = areMarked || soundLikePhones(items);
  const hasChannels = items.some(({ speaker }) => speaker !== items[0].speaker);
  const placed = items.map((item) => ({
    ...item,
    tier: arePhones ? 'phones' : 'words',
    speaker: hasChannels ? item.speaker : undefined,
  }));
  return listedGrid(text, placed, report);
}
