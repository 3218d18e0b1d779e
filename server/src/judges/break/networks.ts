// Two small networks revise the sequence model's opinion. Each learns from half of the cases and is heard on the other
// half, so that the combiner finds out how far they can be trusted.
import type { Cancellation } from '../../base/cancel';
import { clamp } from '../../base/numbers';
import { type Examples, logProbabilities, type Network, trainNetwork } from '../../models/network/network';
import { type FirstPass, stepLogits } from './evidence';
import type { Scale } from './levels';
import { openJunctures, PHRASING_WIDTH, writePhrasing } from './phrasing';

/** With fewer examples, a network adds nothing to the sequence model. */
const MIN_EXAMPLES = 2000;
const STEPS = 200_000;
const OPTIONS = { hiddenUnits: 32, keptShare: 1, noise: 0, decay: 2e-3, rate: 0.005 };

interface Labelled {
  readonly pass: FirstPass;
  readonly classes: Uint8Array;
}

/** The networks, and for each case the log odds by the one that never saw it. Both lists are empty for too few cases. */
export function trainPhrasing(
  cases: readonly Labelled[],
  scale: Scale,
  cancellation: Cancellation,
): { networks: Network[]; logits: Float32Array[] } {
  const halves = [0, 1].map((half) =>
    examplesOf(
      cases.filter((_case, at) => at % 2 === half),
      scale,
    ),
  );
  if (halves.some(({ labels }) => labels.length < MIN_EXAMPLES)) return { networks: [], logits: [] };
  const networks = halves.map((examples, seed) => {
    const epochs = clamp(Math.ceil(STEPS / examples.labels.length), 3, 8);
    return trainNetwork(examples, { ...OPTIONS, epochs, seed }, cancellation);
  });
  const opinions = halves.map(({ rows }, half) => opinionOf(networks[1 - half], rows));
  const logits = cases.map(({ pass }, at) => {
    const own = opinions[at % 2];
    opinions[at % 2] = own.subarray(openJunctures(pass).length * pass.stepCount);
    return revised(pass, own);
  });
  return { networks, logits };
}

/** The sequence model's log odds, with the networks' mean in their place at the open junctures. */
export function askNetworks(networks: readonly Network[], pass: FirstPass, scale: Scale): Float32Array {
  const rows = new Float32Array(openJunctures(pass).length * PHRASING_WIDTH);
  writePhrasing(rows, 0, pass, scale);
  const opinions = networks.map((network) => opinionOf(network, rows));
  return revised(
    pass,
    opinions[0].map((_logit, at) => opinions.reduce((total, own) => total + own[at], 0) / networks.length),
  );
}

function opinionOf(network: Network, rows: Float32Array): Float32Array {
  return stepLogits(logProbabilities(network, rows).map(Math.exp), network.classCount);
}

function revised(pass: FirstPass, opinion: Float32Array): Float32Array {
  const { sequence, stepCount } = pass;
  const logits = sequence.slice();
  openJunctures(pass).forEach((index, row) => {
    for (let step = 0; step < stepCount; step++)
      logits[index * stepCount + step] = opinion[row * stepCount + step];
  });
  return logits;
}

function examplesOf(cases: readonly Labelled[], scale: Scale): Examples {
  const labels = cases.map(({ pass, classes }) => openJunctures(pass).map((index) => classes[index]));
  const all = Uint8Array.from(labels.flat());
  const rows = new Float32Array(all.length * PHRASING_WIDTH);
  let row = 0;
  cases.forEach(({ pass }, at) => {
    writePhrasing(rows, row, pass, scale);
    row += labels[at].length;
  });
  return { rows, labels: all, width: PHRASING_WIDTH, classCount: scale.labels.length };
}
