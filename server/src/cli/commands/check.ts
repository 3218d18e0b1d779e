import { groupBy } from '../../base/collections';
import { countOf } from '../../base/units';
import { bySuspicion, type Finding } from '../../protocol/finding';
import { Analysis, fixCorpus } from '../../service/analysis';
import { Rewriter } from '../../service/rewriter';
import { formatOption, pathsCommand, positiveInteger } from '../options';
import { displayPath, printJson, printStyled, remark, reportIdleModels, reportUnchanged } from '../output';
import { requireGrids, whileWriting, withCorpus } from '../session';

const command = pathsCommand('grids, .melody files, or folders to search')
  .option('--no-models', 'run only the rules that need neither audio nor a model')
  .option('--suspects <n>', "list each model's n most suspect labels, however weak", positiveInteger)
  .option('--all', 'show every finding, even a fault that recurs in many files')
  .option('--fix', 'apply the safe fixes')
  .option(
    '--unsafe-fixes',
    "with --fix: also apply fixes that change a time or a label (never a model's suggestion)",
  )
  .addOption(formatOption(['text', 'json', 'sarif']));

type Options = ReturnType<typeof command.opts>;

export default command.action(async (paths, options) => {
  const analysis = await withCorpus(paths, { ...options, reportsSetUp: true }, async (corpus, work) => {
    const { melody, text, unreadableFolders } = corpus.files;
    const hasText = text.some((path) => corpus.companions.has(path));
    if (!hasText && melody.length + unreadableFolders.length === 0) requireGrids(corpus);
    const checked = new Analysis(corpus);
    if (options.unsafeFixes && !options.fix) remark('Nothing is fixed: --unsafe-fixes goes with --fix.');
    if (options.fix) {
      checked.listens = false;
      await checked.run(work);
      const fixed = await whileWriting(work, () =>
        fixCorpus(checked, new Rewriter(corpus), options.unsafeFixes === true, work),
      );
      reportUnchanged(fixed, 'was not fixed');
      remark(`Fixed ${countOf(fixed.changedFiles, 'file')}.`);
      work.cancellation.check();
      if (fixed.changedFiles === 0 && !options.models) return checked;
    }
    checked.listens = options.models;
    await checked.run(work, { top: options.suspects });
    return checked;
  });

  const findings = withTopSuspects(analysis.findings(), options.suspects);
  await report(analysis, findings, options);
  reportIdleModels(analysis.models);
  for (const [path, { fault }] of analysis.corpus.configFiles.loaded) {
    if (!fault) continue;
    remark(`${displayPath(path)} was not applied. ${fault.message}`);
    process.exitCode = 2;
  }
  const isFaulty = findings.some(({ severity }) => severity === 'error' || severity === 'warning');
  process.exitCode ||= Number(isFaulty);
});

async function report(analysis: Analysis, findings: Finding[], { format, all }: Options): Promise<void> {
  const { corpus, models } = analysis;
  const files = corpus.files.grid.length + corpus.files.melody.length + corpus.companions.paths.length;
  const inferences = (await import('../../service/overview')).inferencesOf(analysis);
  if (format === 'json') {
    printJson({
      files,
      findings: findings.map((finding) => ({ ...finding, file: displayPath(finding.file) })),
      models,
      inferences: inferences.map((inference) => ({ ...inference, corrections: undefined })),
    });
  } else if (format === 'sarif') {
    printJson((await import('../report/sarif')).toSarif(findings));
  } else {
    const { describeFindings } = await import('../report/readable');
    const summary = { fileCount: files, models, inferences, showsAll: all };
    for (const block of describeFindings(corpus, findings, summary)) printStyled(block);
  }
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
