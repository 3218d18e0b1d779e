import type { Grid } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import type { Format } from '../format';
import { linesOf, listedGrid, type ListedItem, numberIn } from '../listing';
import { NOWHERE, Report } from '../located';

/** The label files of Festival, ESPS and the first EMU: a header up to `#`, then each label's end, colour and text. */
export const festival: Format = {
  id: 'festival',
  name: 'Festival label',
  extensions: ['lab', 'segs', 'phones', 'words', 'phn', 'wrd'],
  isImported: true,
  recognises: (text) => /^[ \t]*#[ \t]*$/m.test(text.slice(0, 2000)),
  read,
};

function read(text: string): Grid {
  const report = new Report();
  const lines = linesOf(text).filter((line) => line.text !== '');
  const headerEnd = lines.findIndex((line) => line.text === '#');
  if (headerEnd < 0) report.malformed(NOWHERE, 'The header does not end in a line with only "#"');
  const items: ListedItem[] = [];
  for (const span of lines.slice(headerEnd + 1)) {
    const [time, colour, ...rest] = span.text.split(/\s+/);
    const end = numberIn(time);
    const [label, ...features] = rest.join(' ').split(/ ?;(?: |$)/);
    if (features.some(Boolean)) report.losses.add('The features after the labels are left out');
    if (Number.isNaN(end) || Number.isNaN(numberIn(colour))) {
      const fault = Number.isNaN(end) ? `${mention(time)} is no time` : 'The colour is missing';
      report.malformed(span, `${fault}: a line has an end in seconds, a colour's number and a label`);
    } else items.push({ tier: 'labels', start: items.at(-1)?.end ?? 0, end, label, span });
  }
  return listedGrid(text, items, report);
}
