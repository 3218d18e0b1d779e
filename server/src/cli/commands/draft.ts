import { Argument, Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { LABELLERS } from '../../judges/registry';
import { draftCorpus, DraftList } from '../../service/drafts';
import { Rewriter } from '../../service/rewriter';
import { printDrafts } from '../drafts';
import { filesFromOption, formatOption } from '../options';
import { remark, reportUnchanged } from '../output';
import { withSurvey } from '../survey';

export default new Command()
  .addArgument(new Argument('<labels>', 'what to draft').choices(LABELLERS.map(({ name }) => name)))
  .argument('[path...]', 'the labelled and the unlabelled grids, or folders to search')
  .option('--tier <name>', 'with `label`: the tier to draft, where there are several')
  .addOption(filesFromOption())
  .addOption(formatOption())
  .action((kind, paths, options) =>
    withSurvey(paths, options, async (corpus, survey, work) => {
      const drafted = await draftCorpus(new Rewriter(corpus), survey, { kind, tier: options.tier }, work);
      reportUnchanged(drafted, 'got no draft');
      if (drafted.changedFiles === 0) throw new UserError('No file got a draft.');
      printDrafts(new DraftList(corpus).list(), options.format);
      remark(
        `Drafted ${countOf(drafted.changedFiles, 'file')}. Check them in this order, then run \`intona adopt\`.`,
      );
    }),
  );
