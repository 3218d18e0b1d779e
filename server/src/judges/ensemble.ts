// Networks that vote, and find their inputs by name.
import * as v from 'valibot';
import type { Stored } from '../base/stored';
import { logProbabilities, type Network, networkSchema } from '../models/network/network';
import { featureNamesSchema, type Features, rowsOf } from './features';

export type Ensemble = Stored<typeof ensembleSchema>;

export const ensembleSchema = v.pipe(
  v.object({
    features: featureNamesSchema,
    networks: v.pipe(
      v.array(
        v.lazy((input) => {
          const { means, classCount } = (input ?? {}) as Partial<Network>;
          return networkSchema(Number(means?.length), Number(classCount));
        }),
      ),
      v.nonEmpty(),
    ),
  }),
  v.check(
    ({ features, networks }) => networks.every(({ means }) => means.length === features.length),
    'The networks have other features',
  ),
);

/** For each of some rows, the networks' mean probability of each class. */
export function posteriorsOf(ensemble: Ensemble, features: Features, rows: readonly number[]): Float32Array {
  return meanPosteriors(ensemble.networks, rowsOf(features, ensemble.features, rows));
}

export function meanPosteriors(networks: readonly Network[], rows: Float32Array): Float32Array {
  const votes = networks.map((network) => logProbabilities(network, rows));
  return votes[0].map(
    (_log, at) => votes.reduce((total, vote) => total + Math.exp(vote[at]), 0) / votes.length,
  );
}
