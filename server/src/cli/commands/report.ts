import { resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { BYTE_ORDER_MARK } from '../../base/csv';
import { UserError } from '../../base/errors';
import { Analysis } from '../../service/analysis';
import { FileReport, refuseAsTableFile, STATUSES } from '../../service/export';
import { pathsCommand } from '../options';
import { displayPath, remark, reportIdleModels, send } from '../output';
import { requireGrids, withCorpus } from '../session';

export default pathsCommand("grids, or folders such as a vendor's delivery")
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
  .action(async (paths, options) => {
    const { out, exclude } = options;
    if (out !== undefined && exclude !== undefined && resolve(out) === resolve(exclude))
      throw new UserError('--out and --exclude name the same file.');
    await withCorpus(paths, { ...options, outputs: [out, exclude] }, async (corpus, work) => {
      requireGrids(corpus);
      for (const path of [out, exclude]) if (path !== undefined) refuseAsTableFile(corpus, resolve(path));
      const analysis = new Analysis(corpus);
      analysis.listens = options.models;
      await analysis.run(work);

      const report = new FileReport(analysis, displayPath);
      if (out === undefined) await send(report.csv.slice(BYTE_ORDER_MARK.length));
      else corpus.workspace.write(resolve(out), report.csv);
      if (exclude !== undefined)
        remark(`${report.writeExclusions(corpus.workspace, resolve(exclude), options.excludeFrom)}.`);

      process.exitCode = Number(report.hasFaults);
      reportIdleModels(analysis.models);
      remark(`Files by status: ${report.summary}.`);
    });
  });
