import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { derived, getOrAdd, groupBy } from '../../base/collections';
import { clamp } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import { countOf } from '../../base/units';
import { type Network, trainNetwork } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { type Ensemble, ensembleSchema, posteriorsOf } from '../ensemble';
import { type FeatureNames, type Features, joinRows, namesOf, rowsOf, windowOf } from '../features';
import type { NotEnoughEvidence } from '../judge';
import { type Beat, beatsOf } from './beats';
import { countBeat, emptyLexicon, lexiconFeatures, lexiconSchema } from './lexicon';
import { CLASS_COUNT, PLAIN, PROMINENT, UNLABELLED } from './marks';
import { soundFeatures } from './sound';
import { contextsOf, hesitationFeatures, textFeatures } from './text';
import { durationFeatures, fitNorms, type Norms, normsSchema, pauseFeatures } from './timing';

/** Networks that vote on each beat. Each after the first also sees what the first made of the neighbours. */
export type ProminenceModel = Stored<typeof modelSchema>;

export const modelSchema = v.pipe(
  v.intersect([ensembleSchema, v.object({ norms: normsSchema, lexicon: lexiconSchema })]),
  v.check(({ networks }) => networks.every(({ classCount }) => classCount === CLASS_COUNT)),
);

/** What is known of a take before any model is asked. None of it reads a prominence label. */
export interface Measures {
  readonly take: Take;
  readonly beats: readonly Beat[];
  readonly contexts: Uint32Array;
  readonly features: Features;
}

/** How much training a model gets. */
interface Effort {
  readonly networkCount: number;
  readonly hiddenUnits: number;
  readonly epochs: number;
  /** Each network sees at most about this many beats, over all its epochs. */
  readonly mostSteps: number;
}

export const THOROUGH: Effort = { networkCount: 4, hiddenUnits: 64, epochs: 60, mostSteps: 400_000 };
export const QUICK: Effort = { networkCount: 1, hiddenUnits: 32, epochs: 10, mostSteps: 150_000 };

const LEAST_STEPS = 20_000;
const LEAST_EXAMPLES = 30;
/** One beat in so many is learnt without its hesitation marks, so that a model also suits files that have none. */
const HIDDEN_EVERY = 4;
const TRAINING = { rate: 0.005, keptShare: 0.7, noise: 0.4, decay: 0.003 };

export function measure(take: Take, readsHesitations = true): Measures {
  const beats = beatsOf(take.speech);
  const features = {
    hesitation: hesitationFeatures(take, beats, readsHesitations),
    ...soundFeatures(take, beats),
    text: textFeatures(take.speech, beats),
    pauses: pauseFeatures(take.speech, beats),
  };
  return { take, beats, contexts: contextsOf(take.speech, beats), features };
}

export function trainModel(
  cases: readonly (Measures & { readonly classes: Int8Array })[],
  { networkCount, hiddenUnits, ...effort }: Effort,
  cancellation: Cancellation,
  norms = fitNorms(cases),
): ProminenceModel | NotEnoughEvidence {
  const parts = [...groupBy(cases, ({ take }) => `${take.path} ${take.stretch?.start}`).values()];
  const ordered = parts.flat();
  const labelled = ordered.map(({ classes }) =>
    [...classes.keys()].filter((beat) => classes[beat] !== UNLABELLED),
  );
  const labels = Uint8Array.from(
    ordered.flatMap(({ classes }, at) => labelled[at].map((beat) => classes[beat])),
  );
  const missing = whatIsMissing(labels);
  if (missing) return missing;

  const lexicon = emptyLexicon(labels.length);
  const count = (some: typeof cases, weight: number): void => {
    for (const { contexts, classes } of some) {
      classes.forEach(
        (given, beat) =>
          given !== UNLABELLED && countBeat(lexicon, contexts, beat, given === PROMINENT, weight),
      );
    }
  };
  count(cases, 1);
  const inputs = parts.flatMap((own) => {
    cancellation.check();
    // A new file adds nothing to the counts, so neither may a file that the networks learn from.
    count(own, -1);
    const heldOut = own.map((measures) => featuresOf({ norms, lexicon }, measures));
    count(own, 1);
    return heldOut;
  });

  // Without phones, tones or hesitation marks, a third of the features never vary.
  const varies = ([source, name]: FeatureNames[number]): boolean => {
    const first = inputs.find((own) => own[source]?.[name].length)?.[source]?.[name][0];
    return inputs.some((own) =>
      Array.prototype.some.call(own[source]?.[name], (value) => !Object.is(value, first)),
    );
  };
  const features = namesOf(withNeighbours(inputs[0], new Float32Array())).filter((feature) =>
    feature[0] === 'neighbours' ? networkCount > 1 : feature[0] === 'hesitation' || varies(feature),
  );
  const hesitation = [...features.keys()].filter((at) => features[at][0] === 'hesitation');
  const train = (seed: number, all: readonly Features[]): Network => {
    const rows = joinRows(all.map((own, at) => rowsOf(own, features, labelled[at])));
    for (let row = (HIDDEN_EVERY - seed) % HIDDEN_EVERY; row < labels.length; row += HIDDEN_EVERY)
      for (const at of hesitation) rows[row * features.length + at] = 0;
    const steps = clamp(effort.epochs * labels.length, LEAST_STEPS, effort.mostSteps);
    const epochs = Math.min(THOROUGH.epochs, Math.ceil(steps / labels.length));
    const examples = { rows, width: features.length, labels, classCount: CLASS_COUNT };
    return trainNetwork(examples, { ...TRAINING, hiddenUnits, epochs, seed }, cancellation);
  };
  const networks = [train(1, inputs)];
  if (networkCount > 1) {
    const informed = inputs.map((own, at) =>
      withNeighbours(own, posteriorsOf({ features, networks }, own, [...ordered[at].beats.keys()])),
    );
    while (networks.length < networkCount) networks.push(train(networks.length + 1, informed));
  }
  return { norms, lexicon, features, networks };
}

/** For each beat of a take, the probability of each class. */
export function classPosteriors(model: ProminenceModel, measures: Measures): Float32Array {
  const [features, rows] = [featuresOf(model, measures), [...measures.beats.keys()]];
  const [first, ...later] = model.networks;
  const alone = posteriorsOf({ ...model, networks: [first] }, features, rows);
  if (later.length === 0) return alone;
  const informed = posteriorsOf({ ...model, networks: later }, withNeighbours(features, alone), rows);
  return alone.map((share, at) => (share + later.length * informed[at]) / model.networks.length);
}

/** The probability that at least one of some beats is prominent. */
export function anyProminent(posteriors: Float32Array, beats: readonly number[]): number {
  return 1 - beats.reduce((none, beat) => none * (1 - posteriors[beat * CLASS_COUNT + PROMINENT]), 1);
}

function featuresOf({ norms, lexicon }: Omit<ProminenceModel, keyof Ensemble>, measures: Measures): Features {
  const { take, beats, contexts, features } = measures;
  const duration = getOrAdd(knownDurations(norms), beats, () => durationFeatures(norms, take.speech, beats));
  return { ...features, duration, ...lexiconFeatures(lexicon, contexts) };
}

/** The folds share their norms, which owe nothing to any label. */
const knownDurations = derived<Norms, WeakMap<readonly Beat[], Features[string]>>(() => new WeakMap());

/** Prominences alternate, so the neighbours' probabilities of being prominent count. */
function withNeighbours(features: Features, posteriors: Float32Array): Features {
  const prominent = Array.from(posteriors).filter((_share, at) => at % CLASS_COUNT === PROMINENT);
  return { neighbours: windowOf('prominent', prominent, [-3, -2, -1, 1, 2, 3]), ...features };
}

function whatIsMissing(labels: Uint8Array): NotEnoughEvidence | undefined {
  const [prominent, plain] = [PROMINENT, PLAIN].map(
    (wanted) => labels.filter((given) => given === wanted).length,
  );
  if (Math.min(prominent, plain) >= LEAST_EXAMPLES) return undefined;
  const advice =
    prominent === 0 ? ' (tiers.prominence and labels.prominent in intona.json say what marks one)' : '';
  return {
    missing: `${LEAST_EXAMPLES} prominent and ${LEAST_EXAMPLES} plain syllables are needed to learn from, and there are ${countOf(prominent, 'prominent one')} and ${countOf(plain, 'plain one')}${advice}`,
  };
}
