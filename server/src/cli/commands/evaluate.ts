import type { Command } from 'commander';
import { evaluateLabeller, materialFor } from '../../service/models';
import { LABELLERS } from '../../judges/registry';
import { filesFromOption, formatOption } from '../options';
import { printTables } from '../output';
import { remarkOnMaterial, withSurvey } from '../survey';
import evaluateMelody from './melody/evaluate';

export default function evaluate(command: Command): void {
  evaluateMelody(command.command('melody'));
  for (const { name, isPerTier } of LABELLERS) {
    const subcommand = command
      .command(name)
      .description(`cross-validate the ${name} models over five folds`)
      .argument('[path...]', 'grids, or folders to search')
      .addOption(filesFromOption())
      .addOption(formatOption())
      .action(async (paths: string[], options: { tier?: string; filesFrom?: string; format: string }) => {
        await withSurvey(paths, options, async (corpus, survey, work) => {
          const material = materialFor(survey, name, options.tier);
          const tables = await evaluateLabeller(corpus, material, work);
          remarkOnMaterial(survey, material);
          printTables(tables, options.format);
        });
      });
    if (isPerTier) subcommand.option('--tier <name>', 'the tier to evaluate, where there are several');
  }
}
