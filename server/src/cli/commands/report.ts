import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { BYTE_ORDER_MARK } from '../../base/csv';
import { UserError } from '../../base/errors';
import { modelName } from '../../protocol/overview';
import { Analysis } from '../../service/analysis';
import {
  exclusionList,
  exclusionsOf,
  fileRows,
  refuseAsTableFile,
  reportCsv,
  type Status,
  STATUSES,
  summariseExclusions,
  summariseRows,
} from '../../service/export';
import { filesFromOption } from '../options';
import { displayPath, remark, send } from '../output';
import { requireGrids, withCorpus } from '../session';

interface Options {
  out?: string;
  exclude?: string;
  excludeFrom?: Status;
  models: boolean;
  filesFrom?: string;
}

export default function report(command: Command): void {
  command
    .argument('[path...]', "grids, or folders such as a vendor's delivery")
    .option('--out <file>', 'write the CSV to a file, in place of standard output')
    .option(
      '--exclude <file>',
      'also list the files that would harm the training of a voice; a .csv gets the reasons',
    )
    .addOption(
      new Option('--exclude-from <status>', 'list every file of this status or worse instead').choices(
        STATUSES.slice(0, -1),
      ),
    )
    .option('--no-models', 'run only the rules that need neither audio nor a model')
    .addOption(filesFromOption())
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  const { out, exclude } = options;
  if (out !== undefined && exclude !== undefined && resolve(out) === resolve(exclude))
    throw new UserError('--out and --exclude name the same file.');
  await withCorpus(paths, { ...options, outputs: [out, exclude] }, async (corpus, work) => {
    requireGrids(corpus);
    for (const path of [out, exclude]) if (path !== undefined) refuseAsTableFile(corpus, resolve(path));
    const analysis = new Analysis(corpus);
    analysis.listens = options.models;
    await analysis.run(work);

    const rows = fileRows(analysis);
    const csv = reportCsv(rows, displayPath);
    if (out === undefined) await send(csv.slice(BYTE_ORDER_MARK.length));
    else corpus.workspace.write(resolve(out), csv);
    if (exclude !== undefined) {
      const exclusions = exclusionsOf(rows, displayPath, options.excludeFrom);
      corpus.workspace.write(resolve(exclude), exclusionList(exclusions, exclude));
      remark(`${summariseExclusions(exclusions)}.`);
    }

    process.exitCode = Number(rows.some(({ status }) => status === 'error' || status === 'warning'));
    for (const model of analysis.models) {
      const { status, detail } = model;
      if (status === 'waiting' || status === 'failed') remark(`${modelName(model)}: ${detail}`);
      if (status === 'failed') process.exitCode = 2;
    }
    remark(`Files by status: ${summariseRows(rows)}.`);
  });
}
