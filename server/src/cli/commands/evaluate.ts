import type { Command } from 'commander';
import { evaluateLabeller, LABELLER_NAMES } from '../../service/models';
import { filesFromOption, formatOption } from '../options';
import { printTables } from '../output';
import { remarkOnMaterial, withSurvey } from '../survey';
import evaluateMelody from './melody/evaluate';

export default function evaluate(command: Command): void {
  evaluateMelody(command.command('melody'));
  for (const name of LABELLER_NAMES) {
    command
      .command(name)
      .description(`cross-validate the ${name} models over five folds of files`)
      .argument('[path...]', 'grids, or folders to search')
      .addOption(filesFromOption())
      .addOption(formatOption())
      .action(async (paths: string[], options: { filesFrom?: string; format: string }) => {
        await withSurvey(paths, options, async (corpus, survey, work) => {
          const tables = await evaluateLabeller(corpus, survey, name, work);
          remarkOnMaterial(survey, name);
          printTables(tables, options.format);
        });
      });
  }
}
