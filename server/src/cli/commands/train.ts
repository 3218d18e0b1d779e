import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { encodeModel } from '../../corpus/model-file';
import type { TrainOptions } from '../../judges/judge';
import { materialFor, trainLabeller } from '../../service/models';
import { type JudgeName, LABELLERS } from '../../judges/registry';
import { filesFromOption, formatOption } from '../options';
import { printJson, remark } from '../output';
import { remarkOnMaterial, withSurvey } from '../survey';
import trainMelody from './melody/train';

interface Options extends TrainOptions {
  out: string;
  tier?: string;
  filesFrom?: string;
  format: string;
}

export default function train(command: Command): void {
  trainMelody(command.command('melody'));
  for (const { name, hasPlainCdm, isPerTier } of LABELLERS) {
    const subcommand = command
      .command(name)
      .description(`train a ${name} model on labelled grids`)
      .argument('[path...]', 'grids, or folders to search')
      .requiredOption('--out <model>', 'the model file to write')
      .addOption(filesFromOption())
      .addOption(formatOption())
      .action((paths: string[], options: Options) => run(name, paths, options));
    if (isPerTier) subcommand.option('--tier <name>', 'the tier to learn, where there are several');
    if (!hasPlainCdm) continue;
    const focus = new Option('--focus <focus>', "train the paper's plain CDM in place of the combined model");
    subcommand.addOption(focus.choices(['phone', 'tone', 'position']));
  }
}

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
