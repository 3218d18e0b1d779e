import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf, formatMs } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { alignCorpus, type CorpusAlignment, type FileAlignment, writeAlignments } from '../../service/align';
import { Rewriter } from '../../service/rewriter';
import { corpusCommand, nonNegativeNumber, repeated } from '../options';
import { displayPath, print, printable, printJson, remark, reportUnchanged } from '../output';
import { whileWriting, withCorpus } from '../session';

/** Time and memory grow with the reach, and no labelling that is worth starting from is further out. */
const MAX_REACH_SEC = 2;

interface Row extends Omit<FileAlignment['counts'], 'totalShift'> {
  readonly file: string;
  /** In seconds, over the boundaries that move. */
  readonly meanShift: number;
  readonly written?: string;
}

const command = corpusCommand('grids, recordings with a .lab or .txt transcript, or folders to search')
  .option('--out <folder>', 'write an aligned grid there for every file')
  .addOption(new Option('--draft', 'add the aligned tiers to each grid, beside its own').conflicts('out'))
  .addOption(
    new Option('--in-place', "move the boundaries of each grid's own tiers").conflicts(['out', 'draft']),
  )
  .option('--dictionary <file>', "the phones of the transcripts' words, in MFA's format")
  .option('--tier <name>', 'a tier of utterances; may be repeated', repeated)
  .option('--reach <seconds>', 'how far a written boundary may move', parseReach);

type Options = ReturnType<typeof command.opts>;

export default command.action(async (paths, options) => {
  const { dictionary, tier: tiers, reach: reachSec } = options;
  const rows = await withCorpus(paths, options, async (corpus, work) => {
    const aligned = await alignCorpus(
      corpus,
      { dictionaryPath: dictionary && resolve(dictionary), tiers, reachSec },
      work,
    );
    if (aligned.files.length === 0)
      throw new UserError(
        `There is no TextGrid or recording in ${corpus.roots.slice(0, 3).map(displayPath).join(', ')}`,
      );
    remarkOnWords(aligned, dictionary !== undefined);
    return whileWriting(work, () => writeAll(corpus, aligned.files, options, work));
  });
  if (options.format === 'json') printJson(rows);
  else for (const row of rows) print(describe(row));
  if (rows.length > 0 && !options.out && !options.draft && !options.inPlace) {
    remark('Nothing was written. Add --out FOLDER, --draft or --in-place.');
  }
});

function parseReach(text: string): number {
  const reach = nonNegativeNumber(text);
  if (reach > MAX_REACH_SEC) throw new InvalidArgumentError(`It can be ${MAX_REACH_SEC} seconds at most.`);
  return reach;
}

function remarkOnWords({ source, missingWords }: CorpusAlignment, hasDictionary: boolean): void {
  if (source) remark(`The phones come from ${source}.`);
  if (missingWords.length === 0) return;
  remark(
    `${hasDictionary ? 'The dictionary lacks' : 'No phones are known for'} ${countOf(missingWords.length, 'word')}:`,
  );
  for (const [word, count] of missingWords) remark(`  ${word} (${countOf(count, 'time')})`);
}

/** A row for each file that was aligned. The others are named with the cause. */
async function writeAll(
  corpus: Corpus,
  files: readonly FileAlignment[],
  { out, draft, inPlace }: Options,
  work: Work,
): Promise<Row[]> {
  const isAligned = ({ problems, changes }: FileAlignment): boolean =>
    problems.length === 0 || changes.length > 0;
  for (const file of files) {
    for (const problem of file.problems) {
      remark(`${displayPath(file.path)} was not aligned${isAligned(file) ? ' in full' : ''}: ${problem}`);
      process.exitCode = 1;
    }
  }
  const folder = out && resolve(out);
  const written = await writeAlignments(new Rewriter(corpus), files, { folder, draft, inPlace }, work);
  work.cancellation.check();
  const rows = [...written.targets].flatMap(([file, target]) => (isAligned(file) ? rowOf(file, target) : []));
  reportUnchanged(written, 'was not aligned');
  if (rows.length === 0) process.exitCode = 2;
  return rows;
}

function rowOf(
  { path, counts: { totalShift, largestShift, ...counts } }: FileAlignment,
  written: string | undefined,
): Row {
  const rounded = (sec: number): number => Number(sec.toFixed(4));
  return {
    file: displayPath(path),
    ...counts,
    meanShift: rounded(totalShift / counts.moved || 0),
    largestShift: rounded(largestShift),
    written: written && displayPath(written),
  };
}

function describe(row: Row): string {
  const { file, words, boundaries, moved, meanShift, largestShift, pausesAdded, pausesRemoved } = row;
  if (words > 0) return `${printable(file)}: ${countOf(words, 'word')} aligned`;
  return [
    `${printable(file)}: ${moved} of ${countOf(boundaries, 'boundary', 'boundaries')} move`,
    moved > 0 ? `, by ${formatMs(meanShift)} on average and ${formatMs(largestShift)} at most` : '',
    pausesAdded > 0 ? `; ${countOf(pausesAdded, 'pause')} added` : '',
    pausesRemoved > 0 ? `; ${countOf(pausesRemoved, 'pause')} removed` : '',
  ].join('');
}
