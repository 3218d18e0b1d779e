import { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import { trainGlove } from './glove';
import { PAPER_OPTIONS, type Embedding, type TrainingOptions } from './model';
import { SegmentedText } from './segmentation';
import { trainWord2vec } from './word2vec';

/**
 * Learns a vector for each melodic segment (melody paper, 2.3). The same input gives the same vectors.
 * @param codes One contour in each, as letters and spaces.
 */
export function trainEmbedding(
  codes: readonly string[],
  settings: Partial<TrainingOptions> = {},
  cancellation = new Cancellation(),
  onProgress?: (share: number) => void,
): Embedding {
  const options = { ...PAPER_OPTIONS, ...settings };
  const text = new SegmentedText(codes, options, cancellation);
  if (text.tokenCount === 0) {
    throw new UserError('Not enough evidence: there are no melodic segments to train on.');
  }
  const vectors =
    options.method === 'glove'
      ? trainGlove(text, options, cancellation, onProgress)
      : trainWord2vec(text, options, onProgress).inputs;
  return { dimensions: options.dimensions, segments: text.segments, counts: text.counts, vectors };
}
