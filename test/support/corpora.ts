import { join } from 'node:path';

export const CORPORA = process.env.INTONA_CORPORA;

/** A path inside the folder of real corpora, whose archives are unpacked beside the other sets. */
export function corpusPath(...parts: string[]) {
  if (!CORPORA) throw new Error('INTONA_CORPORA is not set: point it at the folder of real corpora.');
  return join(CORPORA, ...parts);
}
