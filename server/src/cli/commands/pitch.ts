import { basename, dirname, resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import * as v from 'valibot';
import { type Config, configSchema } from '../../base/config';
import { UserError } from '../../base/errors';
import { sum } from '../../base/numbers';
import { countOf, formatMs } from '../../base/units';
import { stemOf } from '../../corpus/file-kinds';
import { pitchTierName } from '../../corpus/pitch-files';
import { type PitchOutcome, trackFiles } from '../../service/pitch';
import { corpusCommand, flagOf, nonNegativeNumber, positiveInteger } from '../options';
import { displayPath, print, printJson, remark } from '../output';
import { withCorpus } from '../session';

const command = corpusCommand('recordings, grids whose recordings are meant, or folders to search')
  .requiredOption('--out <folder>', 'where <stem>.f0.tsv or <stem>.PitchTier goes')
  .option('--mirror <folder>', "repeat this folder's subfolders in the output folder")
  .addOption(new Option('--to <form>', 'what to write').choices(['tsv', 'pitchtier']).default('tsv' as const))
  .option('--channel <number>', 'track one channel, counted from 1, in place of their mix', positiveInteger)
  .option('--mark-doubtful', 'add a column to the tables, with 1 where the F0 is doubtful')
  .option('--min-hz <hz>', 'the lowest F0, in place of the automatic range', nonNegativeNumber)
  .option('--max-hz <hz>', 'the highest F0, in place of the automatic range', nonNegativeNumber)
  .option(
    '--voicing-threshold <probability>',
    "track as Kaldi does, and keep frames above this probability of voicing (the melody paper's is 0.85)",
    nonNegativeNumber,
  );

type Options = ReturnType<typeof command.opts>;

export default command.action(async (paths, options) => {
  const folder = resolve(options.out);
  const request = {
    folder,
    form: options.to,
    mirror: options.mirror && resolve(options.mirror),
    channel: options.channel && options.channel - 1,
    marksDoubt: options.markDoubtful,
    pitch: settingsOf(options),
  };
  const outcomes = await withCorpus(paths, options, (corpus, work) => {
    if (corpus.workspace.stat(folder)?.isFolder === false)
      throw new UserError(`--out must name a folder, and ${options.out} is a file.`);
    return trackFiles(corpus, request, work);
  });
  if (outcomes.length === 0) throw new UserError('There is no recording at these paths.');

  for (const outcome of outcomes) remarkOn(outcome, options);
  const written = outcomes.filter((outcome) => 'out' in outcome);
  if (written.length < outcomes.length) process.exitCode = 2;
  else if (written.some(({ damage }) => damage)) process.exitCode = 1;
  if (options.format === 'json') {
    printJson(written.map((row) => ({ ...row, file: displayPath(row.file), out: displayPath(row.out) })));
  } else if (written.length > 0) {
    const duration = formatMs(sum(written.map((row) => row.duration)));
    print(`Wrote the F0 of ${countOf(written.length, 'recording')} (${duration}) to ${displayPath(folder)}`);
  }
});

/** The options take the same values as their keys in intona.json. */
function settingsOf({ minHz, maxHz, voicingThreshold }: Options): Config['pitch'] {
  const given = Object.entries({ minHz, maxHz, voicingThreshold }).filter(([, value]) => value !== undefined);
  if (given.length === 0) return undefined;
  const parsed = v.safeParse(configSchema.entries.pitch, Object.fromEntries(given));
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new UserError(
    `${flagOf(v.getDotPath(issue) ?? '')} must be ${issue.expected}, and is ${issue.received}.`,
  );
}

function remarkOn(outcome: PitchOutcome, { out, mirror, channel }: Options): void {
  const name = displayPath(outcome.file);
  if ('failure' in outcome) return remark(`${name} was not tracked: ${outcome.failure}`);
  if (outcome.damage) remark(`${name} was tracked in part: ${outcome.damage}.`);
  const stem = stemOf(outcome.file);
  const hasPlainName = [`${stem}.f0.tsv`, pitchTierName(stem, channel && channel - 1)].includes(
    basename(outcome.out),
  );
  if ((!mirror && dirname(outcome.out) !== resolve(out)) || !hasPlainName) {
    remark(`${name} shares its name with another recording, so its F0 is in ${displayPath(outcome.out)}`);
  }
}
