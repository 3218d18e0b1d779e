import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../../base/errors';
import { sum } from '../../../base/numbers';
import { countOf } from '../../../base/units';
import { saveMelodyModel } from '../../../service/melody';
import { filesFromOption, formatOption } from '../../options';
import { printJson, remark } from '../../output';
import { withCorpus } from '../../session';
import { addTrainingOptions, trainOnCorpus } from './common';

interface Options {
  out: string;
  vectors?: string;
  filesFrom?: string;
  format: string;
}

export default function trainMelody(command: Command): void {
  command
    .description('train melody embeddings')
    .argument('[path...]', 'grids, recordings, .melody files, or folders to search')
    .requiredOption('--out <model>', 'the model file to write')
    .option('--vectors <file>', 'also write the vectors in word2vec text format');
  addTrainingOptions(command).addOption(filesFromOption()).addOption(formatOption()).action(run);
}

async function run(paths: string[], options: Options, command: Command): Promise<void> {
  const { out, vectors } = options;
  if (vectors && resolve(vectors) === resolve(out))
    throw new UserError('--out and --vectors name the same file.');
  const summary = await withCorpus(paths, { ...options, outputs: [out, vectors] }, async (corpus, work) => {
    const { embedding, contours } = await trainOnCorpus(corpus, command, work);
    saveMelodyModel(corpus, embedding, resolve(out), vectors && resolve(vectors));
    return { model: out, contours, segments: sum(embedding.counts), types: embedding.segments.length };
  });
  if (options.format === 'json') return printJson(summary);
  const { contours, segments, types } = summary;
  remark(
    `Wrote ${out}: ${countOf(contours, 'contour')}, ${countOf(segments, 'segment')}, ${countOf(types, 'type')}`,
  );
}
