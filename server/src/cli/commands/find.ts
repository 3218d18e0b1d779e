import { Command } from '@commander-js/extra-typings';
import { chunks } from '../../base/collections';
import { UserError } from '../../base/errors';
import { countOf, type TimeRange } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import {
  countResults,
  listResults,
  planReplacement,
  type Results,
  sampleErrorRate,
  summarise,
  undoReplacement,
  writeReplacement,
} from '../../service/search';
import { quote } from '../../textgrid/spelling';
import { filesFromOption, formatOption, nonNegativeNumber, positiveInteger } from '../options';
import { displayPath, print, printable, printJson, remark } from '../output';
import { patternsOption, reportRemarks, withResults } from '../search';
import { whileWriting, withCorpus } from '../session';

const HELP = `
A query is a list of conditions, all of which must hold. Put it in single quotes.

  ma1   label:"a b"   /^ma\\d$/i    the whole label, or a regular expression
  tier:words                       by its name or role
  speaker:B   file:001
  dur>200ms   pause-before>0   pause-after>=0.2s   start>60s   end<90s
  prev:the   next:sil   next2:x    neighbours on the tier; next.tones:x on another
  in.phrases:x   has.phones:x      what holds it, and what it holds
  first.phrases   last.phrases     first or last in an interval of that tier
  is:speech   is:pause   is:any    blank labels are left out unless asked for
  melody:"[b-z] =? [B-Z]"   f0>200Hz   f0-range>4st
  sample:200   seed:2              a random sample of the results
  !next:sil                        ! turns any condition round

  intona find 'tier:words pause-after>200ms speaker:B melody:"[b-z] =? [B-Z]"' corpus
  intona find 'tier:tones L**H' corpus --replace 'L*+H' --write`;

const command = new Command()
  .argument('[query]', 'what to look for')
  .argument('[path...]', 'grids, or folders to search')
  .option('--limit <n>', 'list only the first results', positiveInteger)
  .option('--count', 'give only the number of results')
  .option(
    '--wrong <n>',
    'this many of a sample were wrong: give the error rate with its interval',
    nonNegativeNumber,
  )
  .option('--replace <text>', 'show the labels with what was matched replaced; $1 is a group')
  .option('--write', 'make the changes that --replace shows')
  .option('--undo', 'with paths and no query: take back the last --write on them')
  .addOption(patternsOption())
  .addOption(filesFromOption())
  .addOption(formatOption())
  .addHelpText('after', HELP);

type Options = ReturnType<typeof command.opts>;

export default command.action(async (query, paths, options) => {
  const { replace: text, write } = options;
  if (options.undo) {
    if (text !== undefined || write) throw new UserError('--undo takes paths alone.');
    return withCorpus(query === undefined ? [] : [query, ...paths], options, undo);
  }
  if (query === undefined || (paths.length === 0 && !options.filesFrom))
    throw new UserError(
      "Give a query and then a file or folder, as in: intona find 'tier:words dur>200ms' .",
    );
  if (write && text === undefined) throw new UserError('--write needs --replace.');
  if (text !== undefined && (options.limit || options.count || options.wrong !== undefined))
    throw new UserError('--replace takes all the results, and goes without --limit, --count and --wrong.');
  await withResults(query, paths, options, async (corpus, results, work) => {
    reportRemarks(results);
    if (options.wrong !== undefined) print(sampleErrorRate(results, options.wrong));
    else if (text === undefined) list(results, options);
    else await replace(corpus, results, text, options, work);
  });
});

function list(results: Results, { format, limit, count }: Options): void {
  if (count) return print(String(countResults(results.files)));
  const found = listResults(results.files, limit).map(({ path, track, measures, ...result }) => ({
    file: displayPath(path),
    tier: track.name,
    ...result,
    melody: measures?.code,
  }));
  if (format === 'json') return printJson(found);
  printLines(found, ({ speaker, label, previous = '', next = '', melody }) => [
    speaker,
    `${previous} [${label}] ${next}`.trim(),
    ...(melody === undefined ? [] : [melody]),
  ]);
  remark(summarise(results));
}

async function replace(
  corpus: Corpus,
  results: Results,
  text: string,
  options: Options,
  work: Work,
): Promise<void> {
  const replacement = await planReplacement(corpus, results, text, work);
  const outcome = options.write
    ? await whileWriting(work, () => writeReplacement(corpus, replacement, work))
    : undefined;
  const paths = outcome?.rewrites.map(({ path }) => path) ?? [...replacement.keys()];
  const changes = paths.flatMap((path) =>
    (replacement.get(path) ?? []).map(({ tierName: tier, start, end, before, after }) => ({
      file: displayPath(path),
      tier,
      start,
      end,
      before,
      after,
    })),
  );
  if (options.format === 'json') printJson(changes);
  else printLines(changes, ({ before, after }) => [`${quote(before)} -> ${quote(after)}`]);

  const amount = `${countOf(changes.length, 'label')} in ${countOf(paths.length, 'file')}`;
  reportLeft(outcome?.failures ?? []);
  if (work.cancellation.isCancelled) {
    remark(`Interrupted, with ${countOf(replacement.size - paths.length, 'file')} unchanged.`);
    process.exitCode = 2;
  }
  if (changes.length === 0) remark(outcome ? 'No label was changed.' : 'No label would change.');
  else if (outcome) remark(`Changed ${amount}. intona find --undo, with the same paths, takes this back.`);
  else remark(`${amount} would change. --write changes them.`);
}

async function undo(corpus: Corpus): Promise<void> {
  const { rewrites, failures } = undoReplacement(corpus);
  reportLeft(failures);
  remark(`Restored ${countOf(rewrites.length, 'file')}.`);
}

function reportLeft(failures: readonly string[]): void {
  for (const failure of failures) remark(`Left unchanged: ${failure}`);
  if (failures.length > 0) process.exitCode = 2;
}

/** Tabs part the fields, for cut and awk. */
function printLines<Row extends TimeRange & { file: string; tier: string }>(
  rows: readonly Row[],
  more: (row: Row) => string[],
): void {
  const lineOf = (row: Row): string =>
    [row.file, row.start.toFixed(3), row.end.toFixed(3), row.tier, ...more(row)].map(printable).join('\t');
  for (const part of chunks(rows, 1000)) print(part.map(lineOf).join('\n'));
}
