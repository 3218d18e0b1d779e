import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { kindOf } from '../../corpus/file-kinds';
import { writeContourLine } from '../../melody/notation/lines';
import { Rewriter } from '../../service/rewriter';
import { addMelodyTiers, codeCorpus, type FileCodes } from '../../service/melody';
import { corpusCommand, unitOption } from '../options';
import { displayPath, print, printable, printJson, remark, reportFailures } from '../output';
import { withCorpus } from '../session';

const command = corpusCommand('grids, recordings, F0 files, or folders to search')
  .addOption(unitOption().default('phrase'))
  .option('--durations', "give each slope's length in 50 ms frames: b4 =2 C3")
  .option('--bare', 'write the codes alone, without names and sources')
  .addOption(
    new Option('--out <file>', 'write a .melody file, with sources relative to it').conflicts('format'),
  )
  .addOption(
    new Option('--add-tier', 'add the codes to each grid as a melody tier').conflicts([
      'out',
      'bare',
      'format',
    ]),
  )
  .option('--replace', 'overwrite the melody tiers, or the .melody file, that are there');

type Options = ReturnType<typeof command.opts>;

export default command.action(async (paths, options) => {
  const out = options.out && resolve(options.out);
  const outputs = out && kindOf(out) !== 'melody' ? [options.out] : [];
  await withCorpus(paths, { ...options, outputs }, async (corpus, work) => {
    if (out && existsSync(out) && !options.replace) {
      throw new UserError(`${options.out} exists, and may hold patterns or notes. --replace overwrites it.`);
    }
    const files = await codeCorpus(corpus, options, work);
    reportFailures(files.flatMap(({ failures }) => failures));
    const coded = files.filter(({ speakers }) => speakers.some(({ stretches }) => stretches.length > 0));
    if (coded.length === 0)
      throw new UserError('There is no melody to code: that takes a recording or an F0 file with speech.');

    if (options.addTier) {
      const added = await addMelodyTiers(new Rewriter(corpus), coded, options.replace === true, work);
      reportFailures(
        added.failures.map(({ path, cause }) => ({ path, cause: `No tier was added: ${cause}` })),
      );
      remark(`Wrote a melody tier to ${countOf(added.changedFiles, 'grid')}.`);
    } else if (options.format === 'json') {
      printJson(
        coded.flatMap(({ path, speakers }) =>
          speakers.flatMap(({ name, stretches }) =>
            stretches.map((stretch) => ({ file: displayPath(path), speaker: name, ...stretch })),
          ),
        ),
      );
    } else if (out) {
      const sourceOf = (path: string): string => relative(dirname(out), path).replaceAll(sep, '/');
      corpus.workspace.write(
        out,
        coded.map((file) => `${notationOf(file, sourceOf(file.path), options)}\n`).join(''),
      );
    } else {
      for (const file of coded) print(notationOf(file, displayPath(file.path), options));
    }
  });
});

function notationOf({ speakers }: FileCodes, source: string, { bare }: Options): string {
  return speakers
    .flatMap(({ stretches }) => stretches)
    .sort((a, b) => a.start - b.start)
    .map(({ label, code, ...range }) =>
      bare ? code : printable(writeContourLine({ name: label, code, source, range })),
    )
    .join('\n');
}
