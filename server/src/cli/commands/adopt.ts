import { Option } from '@commander-js/extra-typings';
import { countOf } from '../../base/units';
import { adoptDrafts, discardDrafts, DraftList } from '../../service/drafts';
import { Rewriter } from '../../service/rewriter';
import { printDrafts } from '../drafts';
import { corpusCommand } from '../options';
import { printJson, remark, reportUnchanged } from '../output';
import { requireGrids, withCorpus } from '../session';

export default corpusCommand()
  .option('--list', 'change nothing, and list the files with drafts, the least certain first')
  .addOption(new Option('--discard', 'remove the draft tiers, and adopt nothing').conflicts('list'))
  .action((paths, options) =>
    withCorpus(paths, options, async (corpus, work) => {
      requireGrids(corpus);
      if (options.list) return printDrafts(new DraftList(corpus).list(), options.format);
      const [change, done] = options.discard ? [discardDrafts, 'Discarded'] : [adoptDrafts, 'Adopted'];
      const adopted = await change(new Rewriter(corpus), corpus.files.grid, work);
      reportUnchanged(adopted, 'was left as it is');
      if (options.format === 'json') printJson({ files: adopted.changedFiles });
      else remark(`${done} the drafts of ${countOf(adopted.changedFiles, 'file')}.`);
    }),
  );
