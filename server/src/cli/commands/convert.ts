import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { formatOf } from '../../formats';
import { GRID_FORMS, type GridForm } from '../../protocol/conversion';
import { convertJoined } from '../../service/companions';
import { convertedFile, currentVersion, encodingDoubts, obstaclesTo } from '../../service/versions';
import { writeJson } from '../../textgrid/convert';
import { writeGridOutput } from '../grid-output';
import { formatOption } from '../options';
import { remark } from '../output';
import { isSameFile } from '../protect';
import { withCorpus } from '../session';

interface Options {
  to: GridForm | 'json';
  out?: string;
  utf8?: boolean;
  force?: boolean;
}

export default function convert(command: Command): void {
  command
    .argument('<file>', "a grid in any form, or a vendor's delivery: its folder or its prosody text")
    .addOption(
      new Option('--to <form>', 'the form to write').choices([...GRID_FORMS, 'json']).makeOptionMandatory(),
    )
    .option('--out <file>', 'write here and not to standard output; it may be the grid itself')
    .option('--utf8', 'write UTF-8 where Praat would write UTF-16')
    .option(
      '--force',
      'convert despite faults, lost comments or a guessed encoding, and replace another file',
    )
    // Scripts pass it to every command. `--to` says what is written.
    .addOption(formatOption().hideHelp())
    .action((file: string, options: Options) =>
      withCorpus([file], { outputs: options.to === 'json' ? [options.out] : [] }, async (corpus, work) => {
        const { grid, text } = corpus.files;
        const isFolder = corpus.workspace.stat(resolve(file))?.isFolder;
        if (isFolder && text.length === 0 && !grid.some((path) => formatOf(path).companion))
          throw new UserError(`${file} is a folder, and no vendor's delivery. Convert one grid at a time.`);
        if (isFolder || text.length > 0) await convertFolder(corpus, options, work);
        else convertFile(corpus, file, options);
      }),
    );
}

async function convertFolder(corpus: Corpus, { to, out, force }: Options, work: Work): Promise<void> {
  if (to === 'json') throw new UserError('A delivery becomes TextGrids: choose another form than json.');
  if (out === undefined || corpus.workspace.stat(resolve(out))?.isFolder === false)
    throw new UserError('A delivery becomes one TextGrid for each id: name a folder for them with --out.');
  const output = { folder: resolve(out), form: to, replaces: force };
  const { changedFiles, failures } = await convertJoined(corpus, output, work);
  for (const failure of failures) remark(`Not written: ${failure}`);
  remark(`Wrote ${countOf(changedFiles, 'TextGrid')} to ${out}`);
  if (failures.length > 0) process.exitCode = 1;
}

function convertFile(corpus: Corpus, file: string, { to, out, utf8, force }: Options): void {
  const annotation = currentVersion(corpus, resolve(file), file);
  const { faults, mended, dropped } = obstaclesTo(annotation);
  const doubts = encodingDoubts(annotation);
  [...doubts, ...faults, ...mended, ...dropped].forEach(remark);

  if (to === 'json') {
    writeGridOutput(corpus, Buffer.from(writeJson(annotation.grid)), { out, force: true });
  } else {
    if (faults.length > 0 && !force) {
      throw new UserError(
        'Nothing was written. Mend the faults ("intona check --fix --unsafe-fixes"), or add --force.',
      );
    }
    if (dropped.length + doubts.length > 0 && !force && out !== undefined && isSameFile(corpus, file, out)) {
      throw new UserError(
        `Nothing was written, as ${dropped.length > 0 ? 'the comments would be lost' : 'the encoding is a guess'}. Name another file, or add --force.`,
      );
    }
    writeGridOutput(corpus, convertedFile(annotation, to, utf8), { out, force });
  }
  if (faults.length > 0) process.exitCode = 1;
}
