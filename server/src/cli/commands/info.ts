import { readInferences } from '../../service/overview';
import { corpusCommand } from '../options';
import { displayPath, print, printJson, remark } from '../output';
import { describeInference } from '../report/readable';
import { requireGrids, withCorpus } from '../session';

export default corpusCommand().action((paths, options) =>
  withCorpus(paths, options, async (corpus, work) => {
    requireGrids(corpus);
    const { inferences, unread } = await readInferences(corpus, work);
    for (const path of unread) remark(`${displayPath(path)} could not be read.`);
    if (unread.length > 0) process.exitCode = 1;
    if (options.format === 'json') return printJson(inferences);
    for (const inference of inferences)
      print(`${describeInference(inference)} [${inference.corrections[0]?.key.join('.') ?? 'tiers'}]`);
    remark('The key in brackets corrects a line in intona.json.');
  }),
);
