import { resolve } from 'node:path';
import { Command, Option } from '@commander-js/extra-typings';
import { encodeModel } from '../../corpus/model-file';
import type { TrainOptions } from '../../judges/judge';
import { materialFor, trainLabeller } from '../../service/models';
import { type JudgeName, LABELLERS } from '../../judges/registry';
import { corpusCommand } from '../options';
import { printJson, remark } from '../output';
import type { CorpusOptions } from '../session';
import { remarkOnMaterial, withSurvey } from '../survey';
import trainMelody from './melody/train';

type Options = CorpusOptions & TrainOptions & { out: string; tier?: string; format: string };

const command = new Command().addCommand(trainMelody);
for (const { name, hasPlainCdm, isPerTier } of LABELLERS) {
  const subcommand = corpusCommand()
    .name(name)
    .description(`train a ${name} model on labelled grids`)
    .requiredOption('--out <model>', 'the model file to write')
    .action((paths, options) => run(name, paths, options));
  command.addCommand(subcommand);
  if (isPerTier) subcommand.option('--tier <name>', 'the tier to learn, where there are several');
  if (!hasPlainCdm) continue;
  const focus = new Option('--focus <focus>', "train the paper's plain CDM in place of the combined model");
  subcommand.addOption(focus.choices(['phone', 'tone', 'position']));
}
export default command;

async function run(name: JudgeName, paths: string[], options: Options): Promise<void> {
  await withSurvey(paths, { ...options, outputs: [options.out] }, async (corpus, survey, work) => {
    const material = materialFor(survey, name, options.tier);
    const stored = await trainLabeller(corpus, material, { focus: options.focus }, work);
    remarkOnMaterial(survey, material);
    corpus.workspace.write(resolve(options.out), encodeModel(name, stored));
  });
  if (options.format === 'json') printJson({ model: options.out });
  else remark(`Wrote ${options.out}`);
}
