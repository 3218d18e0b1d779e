import { resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import { sum } from '../../../base/numbers';
import { countOf } from '../../../base/units';
import { saveMelodyModel } from '../../../service/melody';
import { printJson, remark } from '../../output';
import { withCorpus } from '../../session';
import { addTrainingOptions, melodyCommand, trainOnCorpus } from './common';

const command = melodyCommand()
  .description('train melody embeddings')
  .requiredOption('--out <model>', 'the model file to write')
  .option('--vectors <file>', 'also write the vectors in word2vec text format');

export default addTrainingOptions(command).action(async (paths, options) => {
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
});
