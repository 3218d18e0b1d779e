import { Option } from '@commander-js/extra-typings';
import { tally } from '../../base/collections';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { USUAL_SILENCE_SEC } from '../../protocol/new-grid';
import { formatTiers, makeGrids, planGrids } from '../../service/new-grid';
import { Rewriter } from '../../service/rewriter';
import { corpusCommand, nonNegativeNumber } from '../options';
import { displayPath, printJson, remark } from '../output';
import { whileWriting, withCorpus } from '../session';

export default corpusCommand('recordings, folders of them, or empty grids')
  .option('--tiers <list>', 'such as "words,phones,tones:point" (default: as in the grids nearby)')
  .option('--cut-at-silences', 'put boundaries around the silences')
  .addOption(
    new Option('--shortest-silence <seconds>', `the least that is cut at (default: ${USUAL_SILENCE_SEC})`)
      .argParser(nonNegativeNumber)
      .implies({ cutAtSilences: true }),
  )
  .action((paths, options) => {
    return withCorpus(paths, options, async (corpus, work) => {
      const grids = planGrids(corpus, corpus.roots, options.tiers);
      if (grids.length === 0 && corpus.files.audio.length === 0)
        throw new UserError('There is no recording here.');
      const silenceSec = options.cutAtSilences ? (options.shortestSilence ?? USUAL_SILENCE_SEC) : undefined;
      const { made, failures } = await whileWriting(work, () =>
        makeGrids(new Rewriter(corpus), grids, silenceSec, work),
      );
      for (const { path, cause } of failures) remark(`${displayPath(path)}: ${cause}`);
      if (made.length < grids.length) process.exitCode = 2;
      if (options.format === 'json')
        return printJson(
          made.map(({ path, audioPath, tiers }) => ({
            file: displayPath(path),
            recording: displayPath(audioPath),
            tiers,
          })),
        );
      if (grids.length === 0) remark('Every recording has a grid already.');
      for (const [tiers, count] of tally(made.map(({ tiers }) => formatTiers(tiers))))
        remark(
          `Wrote ${made.length === 1 ? displayPath(made[0].path) : countOf(count, 'grid')} with the tiers ${tiers}`,
        );
    });
  });
