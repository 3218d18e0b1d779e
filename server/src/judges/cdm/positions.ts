import type { Juncture } from '../../models/cdm/context';
import { bestPath, posteriors } from '../../models/cdm/lattice';
import type { CdmModel } from '../../models/cdm/model';
import { tonesOf } from './contexts';
import { juncturesFrom, latticeOf } from './decode';
import type { HeardTake } from './sound';

interface LabelledJuncture {
  /** The syllable's position, SP1 to SP6, on the best path. */
  readonly position: number;
  /** The juncture after it on that path. */
  readonly juncture: Juncture;
  /** The probabilities of no boundary, a word's and a phrase's. */
  readonly posterior: readonly [number, number, number];
}

/** Position labelling (3.3), one result a syllable. It reads phones and tones, and never a break or a word. */
export function labelJunctures(model: CdmModel, take: HeardTake): LabelledJuncture[] {
  const steps = latticeOf(model, take, { tones: tonesOf(take, model.tones) });
  const positions = bestPath(steps).map(({ position }) => position);
  const junctures = juncturesFrom(positions);
  return posteriors(steps).map((posterior, index) => ({
    position: positions[index],
    juncture: junctures[index],
    posterior: posterior.junctures,
  }));
}
