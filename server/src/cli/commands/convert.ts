import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import { GRID_FORMS, type GridForm } from '../../protocol/conversion';
import { convertedFile, obstaclesTo } from '../../service/versions/convert';
import { currentVersion, encodingDoubts } from '../../service/versions/load';
import { writeJson } from '../../textgrid/convert';
import { isSameFile, writeGridOutput } from '../grid-output';
import { formatOption } from '../options';
import { remark } from '../output';
import { refuseToReplaceData, withCorpus } from '../session';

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
    .option('--force', 'convert despite faults, lost comments or a guessed encoding')
    // Scripts pass it to every command. `--to` says what is written.
    .addOption(formatOption().hideHelp())
    .action((file: string, options: Options) =>
      withCorpus([file], {}, async (corpus, work) => {
        const isDelivery = corpus.workspace.stat(resolve(file))?.isFolder || corpus.files.text.length > 0;
        if (isDelivery) await (await import('../delivery')).convertFolder(corpus, options, work);
        else convertFile(corpus, file, options);
      }),
    );
}

function convertFile(corpus: Corpus, file: string, { to, out, utf8, force }: Options): void {
  const annotation = currentVersion(corpus, resolve(file), file);
  const { faults, mended, dropped } = obstaclesTo(annotation);
  const doubts = encodingDoubts(annotation);
  [...doubts, ...faults, ...mended, ...dropped].forEach(remark);

  if (to === 'json') {
    if (out !== undefined) refuseToReplaceData(out);
    if (out !== undefined && isSameFile(corpus, file, out))
      throw new UserError(`${out} would be replaced. Name another file.`);
    writeGridOutput(corpus, Buffer.from(writeJson(annotation.grid)), out);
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
    writeGridOutput(corpus, convertedFile(annotation, to, utf8), out);
  }
  if (faults.length > 0) process.exitCode = 1;
}
