import { findNodeAtLocation, type JSONPath, type Node } from 'jsonc-parser';
import { parseJson, spanOf } from '../../base/json';
import { median } from '../../base/numbers';
import type { Grid } from '../../textgrid/grid';
import type { Format } from '../format';
import { listedGrid, type ListedItem, tidyTime } from '../listing';
import { NOWHERE, Report } from '../located';

const LONGEST_WORD_SEC = 0.8;
/** Other recognisers write the same keys in milliseconds. */
const NO_WORD_SEC = 30;

/** Where each program keeps its segments and their times. */
const DIALECTS = [
  { list: 'segments', start: ['start'], end: ['end'], unitSec: 1 },
  { list: 'transcription', start: ['offsets', 'from'], end: ['offsets', 'to'], unitSec: 0.001 },
  { list: 'speakers', start: ['timestamp', 0], end: ['timestamp', 1], unitSec: 1 },
  { list: 'chunks', start: ['timestamp', 0], end: ['timestamp', 1], unitSec: 1 },
];

/** The JSON of OpenAI's Whisper and its API, WhisperX, whisper.cpp and Transformers. */
export const whisper: Format = {
  id: 'whisper',
  name: 'Whisper JSON',
  extensions: ['json'],
  isImported: true,
  read,
};

const valueAt = (node: Node, ...path: JSONPath): unknown => findNodeAtLocation(node, path)?.value;
const listAt = (node: Node, key: string): Node[] | undefined => {
  const list = findNodeAtLocation(node, [key]);
  return list?.type === 'array' ? list.children : undefined;
};

function read(text: string): Grid {
  const report = new Report();
  const root = parse(text, report);
  if (!root) return listedGrid(text, [], report);
  const dialect =
    DIALECTS.find(({ list }) => listAt(root, list)?.some(({ type }) => type === 'object')) ?? DIALECTS[0];
  const segments = root.type === 'array' ? root.children : listAt(root, dialect.list);
  const looseWords = listAt(root, 'words');
  if (!segments && !looseWords)
    report.malformed(NOWHERE, 'There is no list of "segments" or "words", as Whisper writes');

  const items: ListedItem[] = [];
  const add = (tier: string, node: Node, segment?: Node): void => {
    const [start, written] = [valueAt(node, ...dialect.start), valueAt(node, ...dialect.end)];
    // Transformers gives no end to what the recording cuts off.
    const end =
      written === null && dialect.end[0] === 'timestamp' && node === segments?.at(-1) ? start : written;
    const label = valueAt(node, 'word') ?? valueAt(node, 'text');
    const speaker = valueAt(node, 'speaker') ?? (segment && valueAt(segment, 'speaker'));
    if (typeof label !== 'string') return report.malformed(spanOf(node), 'This has no "text" or "word"');
    if (typeof start === 'number' && typeof end === 'number') {
      const [from, to] = [start, end].map((time) => tidyTime(time * dialect.unitSec));
      const name = typeof speaker === 'string' ? speaker : undefined;
      items.push({ tier, speaker: name, start: from, end: to, label: label.trim(), span: spanOf(node) });
    } else if (segment && start === undefined && end === undefined) {
      report.losses.add('Words without times stand only in their segments');
    } else
      report.malformed(
        spanOf(node),
        `This has no number for its "${(typeof start === 'number' ? dialect.end : dialect.start).join('.')}"`,
      );
  };
  for (const segment of segments ?? []) add('utterances', segment);
  for (const segment of looseWords ? [] : (segments ?? []))
    for (const word of listAt(segment, 'words') ?? []) add('words', word, segment);
  if (segments?.some((segment) => listAt(segment, 'tokens')?.[0]?.type === 'object'))
    report.losses.add('The times of the tokens are left out. For words, run whisper.cpp with "-ml 1 -sow"');
  for (const word of looseWords ?? []) add('words', word, root);
  if (/"(?:probability|score|confidence|avg_logprob)"/.test(text))
    report.losses.add('The probabilities are left out');
  const words = items.filter(({ tier }) => tier === 'words');
  if (median(words.map(({ start, end }) => end - start)) > NO_WORD_SEC)
    report.malformed(words[0].span, 'The words are too long for times in seconds, as Whisper writes them');
  const duration = valueAt(root, 'duration');
  const named = areWords(items) ? items.map((item) => ({ ...item, tier: 'words' })) : items;
  return listedGrid(text, named, report, typeof duration === 'number' ? duration : 0);
}

/** Transformers and whisper.cpp give each word as a segment. */
function areWords(items: readonly ListedItem[]): boolean {
  const isSingle = ({ tier, label }: ListedItem): boolean => tier === 'utterances' && !label.includes(' ');
  return (
    items.length > 2 &&
    items.every(isSingle) &&
    median(items.map(({ start, end }) => end - start)) < LONGEST_WORD_SEC
  );
}

function parse(text: string, report: Report): Node | undefined {
  // Python writes NaN for a word that could not be aligned. `{} ` is as long, so nothing moves.
  const { tree, fault } = parseJson(text.replace(/(?<=": ?)NaN(?=\s*[,}])/g, '{} '));
  if (fault) report.malformed(fault.span, fault.message);
  return tree;
}
