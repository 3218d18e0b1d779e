import { sum } from '../../base/numbers';
import type { Table } from '../../base/table';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { encodeModel } from '../../corpus/model-file';
import { plainCode } from '../../melody/written-code';
import { word2vecText } from '../../models/embedding/export';
import type { Embedding, TrainingOptions } from '../../models/embedding/model';
import { frequentSegments } from '../../models/embedding/segments';
import { trainEmbedding } from '../../models/embedding/train';
import { type MelodyModel, MODEL_KIND, starterModel } from './models';
import { tasks } from './tasks';

/** A corpus with fewer slopes than this is better served by the starter model. */
const LEAST_OWN_LETTERS = 500;
/** About three hours of speech, and two seconds of training. A larger corpus is sampled. */
const MOST_OWN_LETTERS = 60_000;

/** An embedding trained on a corpus's phrases or, where they are too few, the starter model. */
export async function corpusModel(
  corpus: Corpus,
  phraseCodes: readonly string[],
  work: Work,
): Promise<MelodyModel> {
  const letterCount = sum(phraseCodes.map((code) => code.length));
  if (letterCount < LEAST_OWN_LETTERS) return starterModel(corpus.workspace);
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(letterCount / MOST_OWN_LETTERS)));
  const sample = phraseCodes
    .filter((code) => code !== '')
    .filter((_, index) => index % stride === 0)
    .map(plainCode);
  work.progress('Training melody embeddings', 0, 1);
  const embedding = await corpus.jobs.run(tasks.model, sample, work.cancellation);
  work.progress('Training melody embeddings', 1, 1);
  return { embedding, origin: 'trained on this corpus' };
}

/** The paper's experiment 4.1. */
export const LISTED = { contours: 50, neighbours: 4 };

export function neighbourTable(embedding: Embedding): Table {
  const ranks = Array.from({ length: LISTED.neighbours }, (_, rank) => rank);
  const rows = frequentSegments(embedding, LISTED.contours, LISTED.neighbours).map(
    ({ segment, count, neighbours }) => [
      segment,
      count,
      ...ranks.flatMap((rank) => [neighbours[rank]?.segment ?? null, neighbours[rank]?.cosine ?? null]),
    ],
  );
  return {
    title: `The ${rows.length} most frequent contours and their nearest neighbours, by the cosine of their embeddings`,
    columns: [
      'Contour',
      'Count',
      ...ranks.flatMap((rank) => [`Neighbour ${rank + 1}`, `Cosine ${rank + 1}`]),
    ],
    rows,
    note: 'a to z rise by 1 to 26 semitones, A to Z fall, = is level. Counts are over all random segmentations.',
  };
}

/** Whether a corpus is written contours alone, which are cut into segments already. */
export function isSegmented(
  corpus: Corpus,
  codes: readonly string[],
  { longestSegment }: TrainingOptions,
): boolean {
  const { grid, audio, pitch } = corpus.files;
  const tooLong = new RegExp(`\\S{${longestSegment + 1}}`);
  // Spaces in most contours, and no long segment, are a segmentation. Pauses alone are rarer.
  const spaced = codes.filter((code) => code.includes(' '));
  return (
    grid.length + audio.length + pitch.length === 0 &&
    spaced.length > codes.length / 2 &&
    !codes.some((code) => tooLong.test(code))
  );
}

/** Trains on this thread, with the options that a person chose. */
export function trainMelody(codes: readonly string[], options: TrainingOptions, work: Work): Embedding {
  const onProgress = (share: number): void => work.progress('Training', Math.floor(100 * share), 100);
  return trainEmbedding(codes, options, work.cancellation, onProgress);
}

export function saveMelodyModel(
  { workspace }: Corpus,
  embedding: Embedding,
  path: string,
  vectorsPath?: string,
): void {
  workspace.write(path, encodeModel(MODEL_KIND, embedding));
  if (vectorsPath) workspace.write(vectorsPath, word2vecText(embedding));
}
