import { quietWork } from '../../../server/src/base/work';
import { Corpus } from '../../../server/src/corpus/corpus';
import { nodeHost } from '../../../server/src/host';
import { exportResults } from '../../../server/src/service/export/export';
import { listResults } from '../../../server/src/service/search/results';
import { search } from '../../../server/src/service/search/search';
import { grid } from '../../support/grids';
import { tempFolder } from '../../support/temp';

export const DIALOGUE = grid({
  'A - words': ['0 0.1 ""', '0.1 0.3 "so"', '0.3 0.6 "well"', '0.6 1 ""', '1 1.4 "yes"', '1.4 2 "sil"'],
  'A - phones': [
    '0 0.1 ""',
    '0.1 0.2 "s"',
    '0.2 0.3 "o"',
    '0.3 0.6 "e"',
    '0.6 1 ""',
    '1 1.4 "i"',
    '1.4 2 "sil"',
  ],
  'B - words': ['0 0.5 ""', '0.5 0.9 "no"', '0.9 1 "sp"', '1 1.5 "well"', '1.5 2 ""'],
  'B - phones': ['0 0.5 ""', '0.5 0.7 "n"', '0.7 0.9 "o"', '0.9 1 "sp"', '1 1.5 "v"', '1.5 2 ""'],
});

export const TOBI = grid({
  phrases: ['0 0.7 "one"', '0.7 1 ""', '1 2 "two"'],
  words: ['0 0.4 "Marianna"', '0.4 0.7 "made"', '0.7 1 ""', '1 1.2 "the"', '1.2 2 "marmalade"'],
  tones: ['0.2 "L+H*"', '0.7 "L-"', '1.4 "!H*"', '2 "L-L%"'],
  breaks: ['0.4 "1"', '0.7 "3-"', '1.2 "1"', '2 "4"'],
});

/** F0 at these times, in a straight line between them, as a tracker would write it. */
function pitchTier(end: number, ...stretches: [from: number, to: number, fromHz: number, toHz: number][]) {
  const points = stretches.flatMap(([from, to, fromHz, toHz]) => {
    const count = Math.round((to - from) * 100);
    return Array.from(
      { length: count },
      (_, step) => `${from + (step + 0.25) / 100}\n${fromHz * (toHz / fromHz) ** (step / (count - 1))}`,
    );
  });
  return `File type = "ooTextFile"\nObject class = "PitchTier"\n\n0\n${end}\n${points.length}\n${points.join('\n')}\n`;
}

/** "hat" rises and falls by 6 semitones, "flat" stays at 200 Hz, "drop" falls by 6, and "psst" has no voice. */
export const TUNES = {
  'a.TextGrid': grid({
    words: [
      '0 0.6 "hat"',
      '0.6 1.2 ""',
      '1.2 1.6 "flat"',
      '1.6 2.2 ""',
      '2.2 2.6 "drop"',
      '2.6 3.2 ""',
      '3.2 3.6 "psst"',
    ],
  }),
  'a.PitchTier': pitchTier(
    3.6,
    [0, 0.3, 200, 283],
    [0.3, 0.6, 283, 200],
    [1.2, 1.6, 200, 200],
    [2.2, 2.6, 200, 141.4],
  ),
};

export function corpusOf(files: Record<string, string | Uint8Array>) {
  return new Corpus(nodeHost(), [tempFolder(files)]);
}

export const find = (corpus: Corpus, query: string) => search(corpus, query, quietWork(), { lane: 'inline' });

export async function labelsFound(corpus: Corpus, query: string) {
  return listResults((await find(corpus, query)).files).map(({ label }) => label);
}

export function parseCsv(text: string) {
  const rows: string[][] = [[]];
  for (const [, quoted, bare, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,"\n]*))([,\n])/gy)) {
    rows.at(-1).push(bare ?? quoted.replaceAll('""', '"'));
    if (end === '\n') rows.push([]);
  }
  return rows.slice(0, -1);
}

export function recordsOf(text: string) {
  const [columns, ...rows] = parseCsv(text);
  const uneven = rows.find((row) => row.length !== columns.length);
  if (uneven) throw new Error(`This row does not fit the header: ${uneven}`);
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

export async function exported(corpus: Corpus, query: string, options = {}) {
  const settings = {
    trainedJudges: [],
    nameOf: (path) => corpus.nameOf(path),
    lane: 'inline' as const,
    ...options,
  };
  const csv = exportResults(corpus, await find(corpus, query), settings, quietWork());
  const chunks = [];
  for await (const chunk of csv.chunks) chunks.push(chunk);
  return { ...csv, rows: recordsOf(Buffer.concat(chunks).toString()) };
}
