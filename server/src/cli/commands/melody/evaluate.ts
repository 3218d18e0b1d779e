import { resolve } from 'node:path';
import { LISTED, neighbourTable, readMelodyModel } from '../../../service/melody';
import { nodeHost } from '../../../host';
import { printTables } from '../../output';
import { withCorpus } from '../../session';
import { addTrainingOptions, melodyCommand, trainOnCorpus } from './common';

const command = melodyCommand()
  .description(
    `list the ${LISTED.contours} most frequent contours, each with its ${LISTED.neighbours} nearest`,
  )
  .option('--model <model>', 'a file from `intona train melody`, in place of training');

export default addTrainingOptions(command).action(async (paths, options) => {
  const { embedding } = options.model
    ? readMelodyModel(nodeHost().workspace, resolve(options.model))
    : await withCorpus(paths, options, (corpus, work) => trainOnCorpus(corpus, command, work));
  printTables([neighbourTable(embedding)], options.format);
});
