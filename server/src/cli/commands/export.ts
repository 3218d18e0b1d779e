import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { withByteOrderMark } from '../../base/csv';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { type TableOptions, TABLES } from '../../protocol/search';
import { modelName } from '../../protocol/overview';
import { exportResults, refuseAsTableFile } from '../../service/export';
import type { TrainedJudge } from '../../service/models';
import { quote } from '../../textgrid/spelling';
import { filesFromOption, positiveInteger } from '../options';
import { displayPath, remark, send } from '../output';
import { patternsOption, reportRemarks, type SearchFlags, withResults } from '../search';

interface Options extends SearchFlags, Pick<TableOptions, 'table' | 'points'> {
  query?: string;
  tier?: string;
  out?: string;
  f0: boolean;
  scores?: boolean;
}

export default function exportCommand(command: Command): void {
  command
    .argument('[path...]', 'grids, or folders to search')
    .option('--tier <tier>', "only this tier's items, by its name or role")
    .option('--query <query>', 'only the results of this search (see intona help find)')
    .option(
      '--out <file>',
      'write a file, with a byte order mark for spreadsheets, in place of standard output',
    )
    .addOption(
      new Option('--table <table>', 'a row for each item, or for each step of its F0')
        .choices(TABLES)
        .default(TABLES[0]),
    )
    .option(
      '--points <n>',
      'how many times F0 is sampled in each item (default: 10, or 20 for contours)',
      positiveInteger,
    )
    .option('--no-f0', 'leave out the F0 columns, which saves tracking F0')
    .option('--scores', "add the models' held-out scores, training them first if need be")
    .addOption(patternsOption())
    .addOption(filesFromOption())
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  const { tier, out, table, points } = options;

  const query = `${tier === undefined ? '' : `tier:${quote(tier)}`} ${options.query ?? ''}`;
  await withResults(query, paths, { ...options, outputs: [out] }, async (corpus, results, work) => {
    if (out !== undefined) refuseAsTableFile(corpus, resolve(out));
    const trainedJudges = options.scores ? await trainModels(corpus, work) : [];
    const csv = exportResults(
      corpus,
      results,
      { table, points, withF0: options.f0, trainedJudges, nameOf: displayPath },
      work,
    );
    if (out === undefined) for await (const chunk of csv.chunks) await send(chunk);
    else await corpus.workspace.writeChunks(resolve(out), withByteOrderMark(csv.chunks));
    reportRemarks(csv);
    if (out !== undefined) remark(`Wrote ${countOf(csv.countRows(), 'row')} to ${out}`);
  });
}

async function trainModels(corpus: Corpus, work: Work): Promise<TrainedJudge[]> {
  const analysis = new (await import('../../service/analysis')).Analysis(corpus);
  await analysis.run(work);
  for (const model of analysis.models) {
    const { status, detail } = model;
    if (status !== 'ready') remark(`There are no scores of ${modelName(model)}: ${detail}`);
    if (status === 'failed') process.exitCode = 1;
  }
  return analysis.trainedJudges;
}
