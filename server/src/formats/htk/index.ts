import { getOrAdd } from '../../base/collections';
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
  tidyTime,
} from '../listing';
import { NOWHERE, Report } from '../located';

const UNIT_SEC = 1e-7;
/** Labels that are shorter on average were counted in samples or milliseconds. */
const LEAST_MEAN_SEC = 0.002;
/** `a-b+c`, and HTS's `x^a-b+c=y@...`. */
const IN_CONTEXT = /^[^-+]*-([^-+]+)\+./;

/** HTK's label files and master label files. With decimal points, as WaveSurfer writes them, the times are seconds. */
export const htk: Format = {
  id: 'htk',
  name: 'HTK label',
  extensions: ['lab', 'rec', 'mlf'],
  isImported: true,
  read: (text) => soleRecording(text, readEach(text)),
  readEach,
};

function readEach(text: string): Map<string, Grid> {
  const lines = linesOf(text).filter((line) => line.text !== '');
  const isMaster = lines.at(0)?.text === '#!MLF!#';
  const byFile = new Map<string, Line[]>(isMaster ? [] : [['', lines]]);
  let name = '';
  for (const line of isMaster ? lines.slice(1) : []) {
    if (/^".*"$/.test(line.text)) name = line.text.slice(1, -1).replace(/^.*[\\/]|\.\w+$/g, '');
    else if (line.text !== '.') getOrAdd(byFile, name, () => []).push(line);
  }
  return new Map([...byFile].map(([id, own]) => [id, readLabels(text, own)]));
}

function readLabels(text: string, all: readonly Line[]): Grid {
  const report = new Report();
  const alternative = all.findIndex((line) => line.text === '///');
  if (alternative >= 0) report.losses.add('Only the first of the alternative transcriptions is kept');
  const rows = (alternative < 0 ? all : all.slice(0, alternative)).map((line) => ({
    line,
    fields: line.text.split(/\s+/),
  }));
  const timed = rows.filter(({ fields }) => !Number.isNaN(numberIn(fields[0]) + numberIn(fields[1])));
  if (rows.length > 0 && timed.length === 0) {
    report.malformed(
      rows[0].line,
      'No line has a start and an end. "intona align" takes a transcript without times',
    );
    return listedGrid(text, [], report);
  }
  const last = timed.reduce((most, { fields }) => Math.max(most, Number(fields[1])), 0);
  const areSeconds = last < 1e5 && timed.some(({ fields }) => fields[1].includes('.'));
  const unitSec = areSeconds ? 1 : UNIT_SEC;
  if (last * unitSec < LEAST_MEAN_SEC * timed.length)
    report.malformed(
      NOWHERE,
      `The labels end at ${last}: HTK counts in 100 ns, and times in seconds need a decimal point`,
    );

  const items: ListedItem[] = [];
  const words: ListedItem[] = [];
  for (const { line: span, fields } of rows) {
    const [start, end] = fields.slice(0, 2).map((field) => tidyTime(numberIn(field) * unitSec));
    const notTime = fields.slice(0, 2).find((field) => Number.isNaN(numberIn(field)));
    if (notTime !== undefined || fields.length < 2) {
      report.malformed(
        span,
        `${notTime ? `${mention(notTime)} is no time` : 'The end is missing'}: a line has a start, an end and a label`,
      );
      continue;
    }
    if (start < (items.at(-1)?.end ?? 0) && start >= 0)
      report.malformed(span, 'This label starts before the one before it ends');
    if (fields.length === 2 && !areSeconds)
      report.malformed(span, 'The label is missing after the two times');
    // Each level's name may be followed by its score.
    const names = fields.slice(2).filter((field, at) => at === 0 || Number.isNaN(numberIn(field)));
    if (!areSeconds && names.length < fields.length - 2) report.losses.add('The scores are left out');
    const [label = '', ...higher] = areSeconds ? [fields.slice(2).join(' ')] : names.map(unescaped);
    items.push({ tier: 'labels', start, end, label, span });
    const word = higher.at(-1);
    if (word !== undefined) words.push({ tier: 'words', start, end, label: word, span });
    else if (words.length > 0) words[words.length - 1] = { ...words[words.length - 1], end };
  }
  const centres = items.map((item) => ({
    ...item,
    tier: 'phones',
    label: IN_CONTEXT.exec(item.label)?.[1] ?? item.label,
  }));
  const hasContexts = centres.filter(({ label }, at) => label !== items[at].label).length > items.length / 2;
  return listedGrid(text, [...items, ...(hasContexts ? centres : []), ...words], report);
}

/** HTK quotes some names, and writes each byte outside ASCII in octal. */
function unescaped(name: string): string {
  return name
    .replace(/^(["'])(.+)\1$/, '$2')
    .replace(/(?:\\[0-3][0-7]{2})+/g, (run) =>
      Buffer.from(
        run
          .split('\\')
          .slice(1)
          .map((byte) => parseInt(byte, 8)),
      ).toString(),
    )
    .replace(/\\(["'])/g, '$1');
}
