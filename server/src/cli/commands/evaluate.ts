import { Command } from '@commander-js/extra-typings';
import { evaluateLabeller, materialFor } from '../../service/models';
import { LABELLERS } from '../../judges/registry';
import { corpusCommand } from '../options';
import { printTables } from '../output';
import type { CorpusOptions } from '../session';
import { remarkOnMaterial, withSurvey } from '../survey';
import evaluateMelody from './melody/evaluate';

const command = new Command().addCommand(evaluateMelody);
for (const { name, isPerTier } of LABELLERS) {
  const subcommand = corpusCommand()
    .name(name)
    .description(`cross-validate the ${name} models over five folds`)
    .action((paths, options: CorpusOptions & { tier?: string; format: string }) =>
      withSurvey(paths, options, async (corpus, survey, work) => {
        const material = materialFor(survey, name, options.tier);
        const tables = await evaluateLabeller(corpus, material, work);
        remarkOnMaterial(survey, material);
        printTables(tables, options.format);
      }),
    );
  if (isPerTier) subcommand.option('--tier <name>', 'the tier to evaluate, where there are several');
  command.addCommand(subcommand);
}
export default command;
