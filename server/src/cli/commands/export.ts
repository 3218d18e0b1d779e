import { resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { withByteOrderMark } from '../../base/csv';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { queryOf } from '../../melody/units';
import { FRAMINGS, TABLES } from '../../protocol/search';
import { modelName } from '../../protocol/overview';
import { exportResults, refuseAsTableFile } from '../../service/export';
import type { TrainedJudge } from '../../service/models';
import { quote } from '../../textgrid/spelling';
import { pathsCommand, positiveInteger, unitOption } from '../options';
import { displayPath, remark, send } from '../output';
import { patternsOption, reportRemarks, withResults } from '../search';

const command = pathsCommand()
  .option('--tier <tier>', "only this tier's items, by its name or role")
  .addOption(unitOption('what one row is').conflicts('tier'))
  .option('--query <query>', 'only the results of this search (see intona help find)')
  .option(
    '--out <file>',
    'write a file, with a byte order mark for spreadsheets, in place of standard output',
  )
  .addOption(
    new Option(
      '--table <table>',
      "a row for each item; step of its F0; file or speaker, with speech rate; or file, with its phones' frames",
    )
      .choices(TABLES)
      .default(TABLES[0]),
  )
  .option(
    '--points <n>',
    'how many times F0 is sampled in each item (default: 10, or 20 for contours)',
    positiveInteger,
  )
  .option('--no-f0', 'leave out the F0 columns, which saves tracking F0')
  .option('--prosody', "add F0 against the speaker's own, the timing of peak and valley, and intensity")
  .option('--hop <samples>', "durations: the spectrogram's hop", positiveInteger)
  .option('--rate <hz>', 'durations: its sampling rate', positiveInteger)
  .addOption(
    new Option(
      '--framing <framing>',
      'durations: as in librosa (the default), HiFi-GAN and VITS, or Kaldi',
    ).choices(FRAMINGS),
  )
  .option('--window <samples>', "durations: the window's length, for snipped framing", positiveInteger)
  .option('--scores', "add the models' held-out scores, training them first if need be")
  .addOption(patternsOption());

type Options = ReturnType<typeof command.opts>;

export default command.action(async (paths, options) => {
  const { unit, out, table, points, hop, rate, framing, window } = options;
  const frames = (hop ?? rate ?? framing ?? window) ? { hop, rate, framing, window } : undefined;

  const found = unit && queryOf(unit);
  const tier = options.tier ?? (found ? undefined : unit?.replace(/^tier:/, ''));
  const query = [tier === undefined ? found : `tier:${quote(tier)}`, options.query].join(' ');
  await withResults(query, paths, { ...options, outputs: [out] }, async (corpus, results, work) => {
    if (out !== undefined) refuseAsTableFile(corpus, resolve(out));
    const trainedJudges = await prepare(corpus, options, work);
    const csv = exportResults(
      corpus,
      results,
      {
        table,
        points,
        frames,
        isTierNamed: tier !== undefined,
        withF0: options.f0,
        withProsody: options.prosody,
        trainedJudges,
        nameOf: displayPath,
      },
      work,
    );
    if (out === undefined) for await (const chunk of csv.chunks) await send(chunk);
    else await corpus.workspace.writeChunks(resolve(out), withByteOrderMark(csv.chunks));
    reportRemarks(csv);
    if (out !== undefined) remark(`Wrote ${countOf(csv.countRows(), 'row')} to ${out}`);
  });
});

/** Scores need the models, and the prosodic measures each speaker's mean and spread of F0. */
async function prepare(corpus: Corpus, { scores, prosody }: Options, work: Work): Promise<TrainedJudge[]> {
  if (!scores && !prosody) return [];
  const analysis = new (await import('../../service/analysis')).Analysis(corpus);
  if (!scores) return analysis.survey(work, false).then(() => []);
  await analysis.run(work);
  for (const model of analysis.models) {
    const { status, detail } = model;
    if (status !== 'ready') remark(`There are no scores of ${modelName(model)}: ${detail}`);
    if (status === 'failed') process.exitCode = 1;
  }
  return analysis.trainedJudges;
}
