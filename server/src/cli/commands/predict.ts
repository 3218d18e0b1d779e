import { resolve } from 'node:path';
import { Argument, Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { Rewriter } from '../../service/rewriter';
import { predictLabels, readModel } from '../../service/models';
import { writeDrafts } from '../../service/drafts';
import { LABELLERS } from '../../judges/registry';
import { filesFromOption, formatOption } from '../options';
import { displayPath, print, printable, printJson, remark, reportUnchanged } from '../output';
import { requireGrids, withCorpus } from '../session';
import { isOfOtherFamily, remarkOnFiles, remarkOnSilence, remarkOnSurvey } from '../survey';
import { Analysis, workloadOf } from '../../service/analysis';

export default new Command()
  .addArgument(new Argument('<labels>', 'what to predict').choices(LABELLERS.map(({ name }) => name)))
  .argument('[path...]', 'grids, or folders to search')
  .requiredOption('--model <model>', 'a file from `intona train`')
  .option('--draft', 'also add the predictions to each grid, as new tiers')
  .addOption(filesFromOption())
  .addOption(formatOption())
  .action(async (name, paths, options) => {
    const rows = await withCorpus(paths, options, async (corpus, work) => {
      requireGrids(corpus);
      const stored = await readModel(corpus, resolve(options.model), name);
      const { family } = stored;
      corpus.jobs.expect(workloadOf(corpus, true));
      const survey = await new Analysis(corpus).survey(work, true);
      remarkOnSurvey(survey);
      const entries = survey.entries.filter((_, index) => !survey.files[index].unreadable);
      const results = await predictLabels(
        corpus,
        entries,
        { name, stored, drafts: options.draft === true },
        work,
      );
      const predictions = results.map((result) => result.predictions);
      const labelled = entries.filter((_, index) => predictions[index].length > 0);
      const foreign = new Set(
        // Model files of version 1 call every language but Mandarin "other".
        survey.files
          .filter((file) =>
            family === 'other'
              ? file.takes.some((take) => take.family === 'mandarin')
              : isOfOtherFamily(file, family),
          )
          .map(({ path }) => path),
      );
      remarkOnFiles(
        labelled.filter(({ path }) => foreign.has(path)),
        'the model learnt from another language, so do not trust its probabilities.',
      );
      remarkOnSilence(labelled);
      if (options.draft) {
        const drafts = entries
          .map(({ path }, index) => [path, results[index].drafts] as const)
          .filter(([, own]) => own.length > 0);
        reportUnchanged(await writeDrafts(new Rewriter(corpus), new Map(drafts), work), 'got no draft');
      }
      return entries.flatMap(({ path }, index) => {
        const [file, own] = [displayPath(path), predictions[index]];
        if (own.length === 0)
          remark(`${file}: nothing to label. It lacks the tiers or the audio that this model needs.`);
        return own.map(({ start, end, label, probability }) => ({ file, start, end, label, probability }));
      });
    });
    if (rows.length === 0) throw new UserError('No file could be labelled.');
    if (options.format === 'json') return printJson(rows);
    const lines = rows.map(({ file, start, end, label, probability }) =>
      [printable(file), start.toFixed(3), end.toFixed(3), printable(label), probability.toFixed(3)].join(
        '\t',
      ),
    );
    print(['file\tstart\tend\tlabel\tprobability', ...lines].join('\n'));
  });
