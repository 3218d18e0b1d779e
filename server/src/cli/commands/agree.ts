import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { countOf } from '../../base/units';
import { DEFAULT_TOLERANCE_SEC } from '../../protocol/agreement';
import {
  agreeFiles,
  type Agreement,
  agreementTables,
  agreePair,
  currentVersion,
  pairFiles,
} from '../../service/versions';
import { placeLines } from '../grid-output';
import { formatOption, nonNegativeNumber, repeated } from '../options';
import { print, printJson, printTables, remark } from '../output';
import { withCorpus } from '../session';

export default new Command()
  .argument('<a>', "one annotator's grid, or a folder of them")
  .argument('<b>', "the other's; the same, where each has a tier in one file")
  .option('--tier <name>', 'compare only this tier, or NAME_IN_A=NAME_IN_B; may be repeated', repeated)
  .option(
    '--tolerance <seconds>',
    'how far apart boundaries may be',
    nonNegativeNumber,
    DEFAULT_TOLERANCE_SEC,
  )
  .option('--per <tier>', "compare points per interval of this tier of A's, such as per word")
  .option('--skip-empty', 'leave out of the figures what both left empty')
  .option('--summary', 'print the figures without the list of disagreements')
  .addOption(formatOption())
  .action(async (a, b, { tier, summary, format, ...rest }) => {
    const options = { ...rest, tiers: tier };
    const agreement = await withCorpus([a, b], {}, (corpus, work) => {
      const pairs = pairFiles(corpus.workspace, a, b);
      let done = 0;
      return agreeFiles(pairs, options, (fileA, fileB) => {
        work.progress('Comparing', ++done, pairs.length);
        const [inA, inB] = [fileA, fileB].map((file) => currentVersion(corpus, resolve(file), file));
        return agreePair({ a: inA, b: inB }, options);
      });
    });
    const { files, tolerance, tiers, disagreements, notes } = agreement;
    if (format === 'json')
      printJson({ files, tolerance, tiers, ...(summary ? {} : { disagreements }), notes });
    else printAgreement(agreement, !summary);
    if (disagreements.length > 0) process.exitCode = 1;
  });

/** The figures come last, where a long list leaves them on the screen. */
function printAgreement(agreement: Agreement, withList: boolean): void {
  const { files, disagreements, notes } = agreement;
  if (withList && disagreements.length > 0)
    print(`${placeLines(disagreements, ({ fileA }) => (files > 1 ? fileA : undefined))}\n`);
  const [labels, boundaries, ...byLabel] = agreementTables(agreement);
  printTables([...byLabel, labels, boundaries], 'text');
  print(`\n${countOf(disagreements.length, 'disagreement')}`);
  notes.forEach(remark);
}
