import { Command, CommanderError, type CommandUnknownOpts, type Option } from '@commander-js/extra-typings';
import { Cancelled } from '../base/cancel';
import { messageOf, UserError } from '../base/errors';
import { packageVersion } from '../host/package';
import { remark } from './output';

/** Each has a file in commands/, whose default export has its arguments, options and action. */
const COMMANDS = {
  check: 'find faults and suspect labels',
  new: 'make grids for recordings that have none',
  convert: 'write a grid in another form or format',
  info: 'show the speakers, recordings, language and tier roles that are inferred',
  init: 'write the inferred settings to intona.json',
  find: 'search intervals by label, duration, context, speaker and melody',
  export: 'write a table with a row for each interval',
  report: 'write a table of findings by file, and an exclusion list',
  pitch: 'track F0',
  code: 'write melodies as letters',
  similar: 'find similar contours',
  cluster: 'sort contours into kinds, and draft them as labels',
  train: 'train a model on a corpus',
  predict: 'label files with a trained model',
  draft: 'learn from the labelled files, and draft labels for the others',
  adopt: 'move drafted labels into their tiers',
  evaluate: 'cross-validate the models on a corpus',
  align: 'align transcripts with their recordings, or mend an alignment',
  plot: 'draw a chart',
  diff: 'compare grids by tier and time',
  merge: 'merge two versions of a grid by time',
  agree: "measure two annotators' agreement",
  'git-setup': 'make git diff and merge grids by time',
  example: 'write a synthetic example corpus',
  lsp: 'run the language server',
};

/** The help lists these after a command's own options. */
const SHARED_FLAGS: (string | undefined)[] = ['--files-from', '--format', '--help'];
const HELP_ORDER = {
  sortOptions: true,
  compareOptions: (a: Option, b: Option) => SHARED_FLAGS.indexOf(a.long) - SHARED_FLAGS.indexOf(b.long),
};

export async function runProgram(argv: readonly string[]): Promise<void> {
  const program = new Command('intona')
    .description('Check, compare and explore speech corpora that are annotated in Praat TextGrids.')
    .version(packageVersion())
    .configureHelp(HELP_ORDER)
    .exitOverride();
  const wanted = argv[2] === 'help' ? argv[3] : argv[2];
  try {
    for (const [name, summary] of Object.entries(COMMANDS)) {
      // Only the command that runs is loaded, which keeps start-up quick.
      const command: CommandUnknownOpts =
        name === wanted ? (await import(`./commands/${name}.ts`)).default : new Command();
      for (const each of [command, ...command.commands]) each.copyInheritedSettings(program);
      program.addCommand(command.name(name).summary(summary).description(summary));
    }
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
    if (error instanceof CommanderError) return;
    if (error instanceof Cancelled) return remark('intona: interrupted');
    const cause = error instanceof UserError ? error.message : `unexpected failure: ${messageOf(error)}`;
    for (const line of `intona: ${cause}`.split('\n')) remark(line);
    if (process.env.INTONA_DEBUG) console.error(error);
  }
}
