import type { Cancellation } from '../../base/cancel';
import { Random } from '../../base/random';
import { type Affinities, findAffinities } from './affinities';
import { Repulsion } from './repulsion';

const PERPLEXITY = 30;
const SEED = 2018;
/** Clusters form while attraction is exaggerated, and then spread out. */
const PHASES = [
  { steps: 120, exaggeration: 12, momentum: 0.5 },
  { steps: 330, exaggeration: 1, momentum: 0.8 },
];
const LEAST_GAIN = 0.01;

/** Barnes-Hut t-SNE (van der Maaten 2014). Gives x and y of each vector; the same input gives the same map. */
export function tsne(vectors: readonly Float32Array[], cancellation: Cancellation): Float64Array {
  const random = new Random(SEED);
  const positions = Float64Array.from({ length: 2 * vectors.length }, () => random.normal(0, 1e-4));
  if (vectors.length < 2) return positions;

  const perplexity = Math.max(1, Math.min(PERPLEXITY, (vectors.length - 1) / 3));
  const affinities = findAffinities(vectors, perplexity, cancellation);
  const repulsion = new Repulsion(positions);
  const [pull, push, velocity] = [0, 0, 0].map(() => new Float64Array(positions.length));
  const gains = new Float64Array(positions.length).fill(1);
  for (const { steps, exaggeration, momentum } of PHASES) {
    // The largest step that stays stable (Belkina et al. 2019).
    const learningRate = vectors.length / exaggeration;
    for (let step = 0; step < steps; step++) {
      cancellation.check();
      attract(affinities, positions, pull);
      const normaliser = repulsion.compute(push);
      for (let i = 0; i < positions.length; i++) {
        const gradient = exaggeration * pull[i] - push[i] / normaliser;
        gains[i] = gradient * velocity[i] < 0 ? gains[i] + 0.2 : Math.max(LEAST_GAIN, gains[i] * 0.8);
        velocity[i] = momentum * velocity[i] - learningRate * gains[i] * gradient;
        positions[i] += velocity[i];
      }
    }
  }
  return positions;
}

/** Each edge pulls on both its ends, which makes the affinities symmetric. */
function attract(affinities: Affinities, positions: Float64Array, forces: Float64Array): void {
  const { perPoint, neighbours, probabilities } = affinities;
  const share = 1 / positions.length;
  forces.fill(0);
  for (let own = 0, edge = 0; own < positions.length; own += 2) {
    const x = positions[own];
    const y = positions[own + 1];
    let forceX = 0;
    let forceY = 0;
    for (const end = edge + perPoint; edge < end; edge++) {
      const other = 2 * neighbours[edge];
      const dx = x - positions[other];
      const dy = y - positions[other + 1];
      const weight = (share * probabilities[edge]) / (1 + dx * dx + dy * dy);
      forceX += weight * dx;
      forceY += weight * dy;
      forces[other] -= weight * dx;
      forces[other + 1] -= weight * dy;
    }
    forces[own] += forceX;
    forces[own + 1] += forceY;
  }
}
