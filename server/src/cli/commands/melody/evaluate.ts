import { resolve } from 'node:path';
import type { Command } from 'commander';
import { LISTED, neighbourTable, readMelodyModel } from '../../../service/melody';
import { nodeHost } from '../../../host';
import { filesFromOption, formatOption } from '../../options';
import { printTables } from '../../output';
import { withCorpus } from '../../session';
import { addTrainingOptions, trainOnCorpus } from './common';

export default function evaluateMelody(command: Command): void {
  command
    .description(
      `list the ${LISTED.contours} most frequent contours, each with its ${LISTED.neighbours} nearest`,
    )
    .argument('[path...]', 'grids, recordings, .melody files, or folders to search')
    .option('--model <model>', 'a file from `intona train melody`, in place of training');
  addTrainingOptions(command).addOption(filesFromOption()).addOption(formatOption()).action(run);
}

async function run(
  paths: string[],
  options: { model?: string; filesFrom?: string; format: string },
  command: Command,
): Promise<void> {
  const { embedding } = options.model
    ? readMelodyModel(nodeHost().workspace, resolve(options.model))
    : await withCorpus(paths, options, (corpus, work) => trainOnCorpus(corpus, command, work));
  printTables([neighbourTable(embedding)], options.format);
}
