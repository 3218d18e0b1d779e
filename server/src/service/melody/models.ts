import { messageOf, UserError } from '../../base/errors';
import { sum } from '../../base/numbers';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { decodeModel } from '../../corpus/model-file';
import type { Workspace } from '../../corpus/workspace';
import { plainCode } from '../../melody/written-code';
import { embeddingSchema, type Embedding } from '../../models/embedding/model';
import { tasks } from './tasks';

export interface MelodyModel {
  readonly embedding: Embedding;
  /** Where it comes from, to follow "embeddings". */
  readonly origin: string;
}

export const MODEL_KIND = 'melody';
const STARTER_ASSET = 'media/starter-melody.model';
/** A corpus with fewer slopes than this is better served by the starter model. */
const LEAST_OWN_LETTERS = 500;
/** About three hours of speech, and two seconds of training. A larger corpus is sampled. */
const MOST_OWN_LETTERS = 60_000;

export function starterModel(workspace: Workspace): MelodyModel {
  const embedding = decodeModel(workspace.readAsset(STARTER_ASSET), MODEL_KIND, embeddingSchema);
  return { embedding, origin: 'of the starter model' };
}

export function readMelodyModel(workspace: Workspace, path: string): MelodyModel {
  try {
    return {
      embedding: decodeModel(workspace.read(path), MODEL_KIND, embeddingSchema),
      origin: 'of the given model',
    };
  } catch (error) {
    throw new UserError(`The model ${path} cannot be used: ${messageOf(error)}`);
  }
}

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
