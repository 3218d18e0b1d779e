import { getOrAdd } from '../../base/collections';
import { isCommonPause } from '../../prosody/labels';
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
/** HTS numbers a phone's states from `[2]`. */
const LATER_STATE = /\[[3-9]\]$/;

type Levelled = ListedItem & { readonly higher: readonly string[] };

/** HTK's label files and master label files. With decimal points, as WaveSurfer writes them, the times are seconds. */
export const htk: Format = {
  id: 'htk',
  name: 'HTK label',
  extensions: ['lab', 'rec', 'mlf', 'phn', 'wrd'],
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
      `The labels end at ${last}: HTK counts in 100 ns, times in seconds need a decimal point, and "--from timit" reads samples`,
    );

  const items: Levelled[] = [];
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
    items.push({ tier: 'labels', start, end, label, span, higher });
  }
  return listedGrid(text, [...items, ...higherTiers(items)], report);
}

/** The phones that labels of states or of phones in context stand for, and the words of a higher level. */
function higherTiers(items: readonly Levelled[]): ListedItem[] {
  // HVite writes `s2 phone word` for a word's first state.
  const areStates =
    items.every(({ label }) => /^s\d+$/.test(label)) && items.some(({ higher }) => higher.length > 0);
  const hasContexts = items.filter(({ label }) => IN_CONTEXT.test(label)).length > items.length / 2;
  const [phones, words]: ListedItem[][] = [[], []];
  const extend = (tier: ListedItem[], item: ListedItem, name: string, label: string | undefined): void => {
    if (label !== undefined) tier.push({ ...item, tier: name, label });
    else if (tier.length > 0) tier[tier.length - 1] = { ...tier[tier.length - 1], end: item.end };
  };
  for (const item of items) {
    const { label, higher } = item;
    const model = areStates ? higher.at(0) : LATER_STATE.test(label) ? undefined : label.replace('[2]', '');
    extend(phones, item, 'phones', model && (IN_CONTEXT.exec(model)?.[1] ?? model));
    const word = higher.slice(Number(areStates)).at(-1);
    // The short pause that ends a word's pronunciation is no part of the word.
    if (
      word !== undefined ||
      !isCommonPause(phones.at(-1)?.label ?? '') ||
      phones.at(-1)?.start === words.at(-1)?.start
    )
      extend(words, item, 'words', word);
  }
  return areStates || hasContexts ? [...phones, ...words] : words;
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
