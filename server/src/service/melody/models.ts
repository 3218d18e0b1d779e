import { orRefuse } from '../../base/errors';
import { decodeModel } from '../../corpus/model-file';
import type { Workspace } from '../../corpus/workspace';
import { embeddingSchema, type Embedding } from '../../models/embedding/model';

export interface MelodyModel {
  readonly embedding: Embedding;
  /** Where it comes from, to follow "embeddings". */
  readonly origin: string;
}

export const MODEL_KIND = 'melody';
const STARTER_ASSET = 'media/starter-melody.model';

export function starterModel(workspace: Workspace): MelodyModel {
  const embedding = decodeModel(workspace.readAsset(STARTER_ASSET), MODEL_KIND, embeddingSchema);
  return { embedding, origin: 'of the starter model' };
}

export function readMelodyModel(workspace: Workspace, path: string): MelodyModel {
  const read = (): Embedding => decodeModel(workspace.read(path), MODEL_KIND, embeddingSchema);
  return { embedding: orRefuse(`The model ${path} cannot be used`, read), origin: 'of the given model' };
}
