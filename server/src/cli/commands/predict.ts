import { resolve } from 'node:path';
import { Argument, Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { Rewriter } from '../../service/rewriter';
import { labelCorpus, readModel } from '../../service/models';
import { writeDrafts } from '../../service/drafts';
import { LABELLERS } from '../../judges/registry';
import { filesFromOption, formatOption } from '../options';
import { displayPath, print, printable, printJson, remark, reportUnchanged } from '../output';
import { requireGrids, withCorpus } from '../session';
import { remarkOnFiles, remarkOnSilence, surveyForModels } from '../survey';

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
      const survey = await surveyForModels(corpus, work);
      const files = await labelCorpus(corpus, survey, { name, stored, drafts: options.draft === true }, work);
      const labelled = files.filter(({ predictions }) => predictions.length > 0);
      remarkOnFiles(
        labelled.filter(({ isForeign }) => isForeign),
        'the model learnt from another language, so do not trust its probabilities.',
      );
      remarkOnSilence(labelled);
      if (options.draft) {
        const byPath = new Map(
          files.filter(({ drafts }) => drafts.length > 0).map(({ path, drafts }) => [path, drafts]),
        );
        reportUnchanged(await writeDrafts(new Rewriter(corpus), byPath, work), 'got no draft');
      }
      return files.flatMap(({ path, predictions }) => {
        const file = displayPath(path);
        if (predictions.length === 0)
          remark(`${file}: nothing to label. It lacks the tiers or the audio that this model needs.`);
        return predictions.map(({ start, end, label, probability }) => ({
          file,
          start,
          end,
          label,
          probability,
        }));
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
