import type { Command } from 'commander';
import { groupBy } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { CompanionText } from '../../corpus/companion-text';
import { bySuspicion, type Finding } from '../../protocol/finding';
import { Analysis } from '../../service/analysis';
import { fixablePaths, fixAll, saveGrid } from '../../service/check';
import { filesFromOption, formatOption, positiveInteger } from '../options';
import { displayPath, printJson, printStyled, remark } from '../output';
import { requireGrids, withCorpus } from '../session';

interface Options {
  models: boolean;
  suspects?: number;
  fix?: boolean;
  unsafeFixes?: boolean;
  filesFrom?: string;
  format: 'text' | 'json' | 'sarif';
}

export default function check(command: Command): void {
  command
    .argument('[path...]', 'grids, .melody files, or folders to search')
    .option('--no-models', 'run only the rules that need neither audio nor a model')
    .option('--suspects <n>', "list each model's n most suspect labels, however weak", positiveInteger)
    .option('--fix', 'apply the safe fixes')
    .option(
      '--unsafe-fixes',
      "with --fix: also apply fixes that change a time or a label (never a model's suggestion)",
    )
    .addOption(filesFromOption())
    .addOption(formatOption(['text', 'json', 'sarif']))
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  let hasFailed = false;
  const analysis = await withCorpus(paths, { ...options, reportsSetUp: true }, async (corpus, work) => {
    const { melody, text, unreadableFolders } = corpus.files;
    const hasText = text.some((path) => corpus.companions.has(path));
    if (!hasText && melody.length + unreadableFolders.length === 0) requireGrids(corpus);
    const checked = new Analysis(corpus);
    if (options.fix) hasFailed = !(await fixFiles(checked, options.unsafeFixes === true, work));
    else if (options.unsafeFixes) remark('Nothing is fixed: --unsafe-fixes goes with --fix.');
    checked.listens = options.models;
    await checked.run(work, { top: options.suspects });
    return checked;
  });

  const findings = withTopSuspects(analysis.findings(), options.suspects);
  await report(analysis, findings, options.format);
  for (const { rule, status, detail } of analysis.models) {
    if (status === 'waiting' || status === 'failed') remark(`${rule}: ${detail}`);
    hasFailed ||= status === 'failed';
  }
  for (const [path, { fault }] of analysis.corpus.configFiles.loaded) {
    if (!fault) continue;
    remark(`${displayPath(path)} was not applied. ${fault.message}`);
    hasFailed = true;
  }
  const isFaulty = findings.some(({ severity }) => severity === 'error' || severity === 'warning');
  process.exitCode = hasFailed ? 2 : Number(isFaulty);
}

async function report(analysis: Analysis, findings: Finding[], format: Options['format']): Promise<void> {
  const { corpus, models } = analysis;
  const files = corpus.files.grid.length + corpus.files.melody.length + corpus.companions.paths.length;
  if (format === 'json') {
    printJson({
      files,
      findings: findings.map((finding) => ({ ...finding, file: displayPath(finding.file) })),
      models,
    });
  } else if (format === 'sarif') {
    printJson((await import('../report/sarif')).toSarif(findings));
  } else {
    for (const block of (await import('../report/readable')).describeFindings(
      corpus,
      findings,
      files,
      models,
    ))
      printStyled(block);
  }
}

/** Gives whether every file that had a fix could be written. */
async function fixFiles(analysis: Analysis, includeUnsafe: boolean, work: Work): Promise<boolean> {
  const { corpus, inventory, results } = analysis;
  analysis.listens = false;
  await analysis.run(work);
  const fixGrid = (path: string): boolean => {
    const before = corpus.onDisk(path);
    const after = fixAll(before, inventory, includeUnsafe);
    if (after !== before) saveGrid(corpus, before, after);
    return after !== before;
  };
  const fixText = async (source: CompanionText): Promise<boolean> => {
    const { fixPassages, saveCompanion } = await import('../../service/companions');
    const edits = await fixPassages(corpus, source, results.of(source.path), includeUnsafe);
    if (edits.length > 0) saveCompanion(corpus, source, edits);
    corpus.companions.setChanged(source.path);
    return edits.length > 0;
  };
  // A companion that was not named is read for its passages, and never changed.
  const texts = corpus.companions.paths.filter((path) => corpus.contains(path));
  const paths = [...fixablePaths(analysis.findings()), ...texts];
  let [fixedCount, failedCount] = [0, 0];
  for (const [index, path] of paths.entries()) {
    try {
      const source = texts.includes(path) ? corpus.companions.read(path) : undefined;
      if (source ? await fixText(source) : fixGrid(path)) fixedCount++;
    } catch (error) {
      remark(`${displayPath(path)} was not fixed: ${messageOf(error)}`);
      failedCount++;
    }
    work.progress('Fixing', index + 1, paths.length);
  }
  remark(`Fixed ${countOf(fixedCount, 'file')}.`);
  return failedCount === 0;
}

/** The models were asked for a few more, to make up for the flags that people have dismissed. */
function withTopSuspects(findings: Finding[], count: number | undefined): Finding[] {
  if (count === undefined) return findings;
  const suspects = findings.filter(({ suspicion }) => suspicion !== undefined);
  suspects.sort(bySuspicion);
  return [
    ...findings.filter(({ suspicion }) => suspicion === undefined),
    ...[...groupBy(suspects, ({ rule, subject }) => `${rule} ${subject}`).values()].flatMap((own) =>
      own.slice(0, count),
    ),
  ];
}
