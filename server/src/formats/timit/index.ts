import { median } from '../../base/numbers';
import type { Grid } from '../../textgrid/grid';
import type { Format } from '../format';
import { linesOf, listedGrid, type ListedItem, soundLikePhones } from '../listing';
import { Report } from '../located';

const USUAL_RATE = 16_000;
const ROW = /^(\d+)\s+(\d+)\s+(.+)$/;
/** The median label has fewer samples than this, and more of HTK's units of 100 ns. */
const MOST_SAMPLES = 100_000;

/** TIMIT's label files, which count in samples. */
export const timit: Format = {
  id: 'timit',
  name: 'TIMIT label',
  extensions: ['phn', 'wrd'],
  isImported: true,
  recognises(text) {
    const rows = linesOf(text).flatMap((line) => (ROW.test(line.text) ? [line.text.split(/\s+/)] : []));
    return median(rows.map(([start, end]) => Number(end) - Number(start))) < MOST_SAMPLES;
  },
  read: (text) => readAtRate(text),
  readAtRate,
};

function readAtRate(text: string, sampleRate?: number): Grid {
  const report = new Report();
  if (!sampleRate)
    report.losses.add("Without a recording, the times are taken for samples at TIMIT's 16 kHz");
  const items: ListedItem[] = [];
  for (const span of linesOf(text).filter((line) => line.text !== '')) {
    const [row, from, to, label] = ROW.exec(span.text) ?? [];
    if (!row) {
      report.malformed(span, 'A line has a first sample, a last sample and a label');
      continue;
    }
    const [start, end] = [from, to].map((sample) => Number(sample) / (sampleRate ?? USUAL_RATE));
    // In "gas station", both words have the whole "s".
    const reach = items.at(-1)?.end ?? 0;
    const overlaps = start < reach && reach < end;
    if (overlaps) report.losses.add('A sound that two labels share goes to the first');
    items.push({ tier: 'words', start: overlaps ? reach : start, end, label, span });
  }
  const arePhones = items.some(({ label }) => label === 'h#') || soundLikePhones(items);
  return listedGrid(text, arePhones ? items.map((item) => ({ ...item, tier: 'phones' })) : items, report);
}
