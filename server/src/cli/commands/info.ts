import type { Command } from 'commander';
import { readInferences } from '../../service/overview';
import { filesFromOption, formatOption } from '../options';
import { displayPath, print, printJson, remark } from '../output';
import { describeInference } from '../report/readable';
import { requireGrids, withCorpus } from '../session';

export default function info(command: Command): void {
  command
    .argument('[path...]', 'grids, or folders to search')
    .addOption(filesFromOption())
    .addOption(formatOption())
    .action((paths: string[], options: { filesFrom?: string; format: string }) =>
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
}
