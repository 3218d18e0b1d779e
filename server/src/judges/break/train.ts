// Stacked generalisation (Wolpert 1992). Each group gets its evidence from a CRF, a CDPM and a network that never saw
// it, and the combiners of a fold are fitted to the other groups' evidence.
import type { Cancellation } from '../../base/cancel';
import { clamp, sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { averageCrfs, type Crf, trainCrf } from '../../models/classifiers/segment-crf';
import { trainNetwork } from '../../models/network/network';
import { breakLevel } from '../../prosody/labels';
import type { Take } from '../../prosody/take';
import { canModel } from '../cdm/sound';
import { trainCdmFolds } from '../cdm/train';
import { NO_GROUP } from '../classifier';
import { otherThan, sampleTakes } from '../cross-fitting';
import { type Ensemble, meanPosteriors } from '../ensemble';
import { joinRows, namesOf, rowsOf } from '../features';
import type { Folds, NotEnoughEvidence, Training } from '../judge';
import { examplesOf, fitCombiners } from './combiner';
import { type Encoder, fitEncoder, shapeOf } from './encoder';
import { classesOf, givenLabels, labelledParts } from './levels';
import { type BreakModel, type Evidence, firstEvidence, revised } from './model';
import { openJunctures, phrasingFeatures } from './phrasing';
import { fitToneLevels } from './sound';

export const MIN_JUNCTURES = 200;
const MIN_BREAKS = 20;
/** Of each group, so many syllables calibrate the combiners, and the sound of so many trains the CDPMs. */
const MAX_SYLLABLES = { combiners: 5000, cdpm: 10_000 };
/** With fewer examples, a network adds nothing to the CRF. */
const MIN_NETWORK_EXAMPLES = 4000;
const NETWORK_STEPS = 200_000;
const NETWORK = { hiddenUnits: 32, keptShare: 1, noise: 0, decay: 2e-3, rate: 0.005 };

interface Case {
  readonly evidence: Evidence;
  readonly classes: Uint8Array;
}

/** @param heldOut Gets each take's evidence, as the model that leaves its group out has it. */
export function fitModels(
  allGroups: Folds,
  leftOut: readonly number[],
  { cancellation }: Training,
  heldOut: Map<Take, Evidence>,
): BreakModel[] | NotEnoughEvidence {
  const groups = allGroups.map((takes) => takes.flatMap(labelledParts));
  const lack = lackOf(groups, leftOut);
  if (lack) return lack;
  const { encoder, crfs, acoustics, cases: firstCases } = fitFirstLevel(groups, cancellation);
  const { phrasing, cases } = fitPhrasing(firstCases, encoder, cancellation);
  for (const { evidence } of cases.flat()) heldOut.set(evidence.take, evidence);

  const examples = cases.map((own, group) => {
    const sample = new Set(sampleTakes(groups[group], MAX_SYLLABLES.combiners));
    return own
      .filter(({ evidence }) => sample.has(evidence.take))
      .map(({ evidence, classes }) => examplesOf(evidence, classes));
  });
  return leftOut.map((group) => {
    cancellation.check();
    const allowed = <T>(byGroup: readonly T[]): readonly T[] =>
      group === NO_GROUP ? byGroup : [byGroup[group]];
    const countWhere = (hasWords: boolean): number =>
      sum(
        otherThan(cases, group).map((own) =>
          own.evidence.text.hasWords === hasWords ? own.classes.length : 0,
        ),
      );
    return {
      encoder,
      crf: averageCrfs(allowed(crfs)),
      phrasing: phrasing && { ...phrasing, networks: allowed(phrasing.networks) },
      acoustic: allowed(acoustics)[0],
      combiners: fitCombiners(otherThan(examples, group), encoder.scale.labels.length - 1),
      withWords: countWhere(true),
      withoutWords: countWhere(false),
    };
  });
}

/** For each group: a CRF and a CDPM that never saw it, and what they make of it. */
function fitFirstLevel(
  groups: Folds,
  cancellation: Cancellation,
): { encoder: Encoder; crfs: Crf<Int8Array>[]; acoustics: BreakModel['acoustic'][]; cases: Case[][] } {
  const { encoder, measured } = fitEncoder(groups, cancellation);
  const labelled = measured.map((own) =>
    own.map((measures) => ({
      measures,
      chain: measures.chain,
      classes: classesOf(encoder.scale, measures.take),
    })),
  );
  const crfs = groups.map((_takes, group) => {
    const chains = otherThan(labelled, group);
    // A small corpus can afford more passes, and needs them.
    const epochs = clamp(Math.round(20_000 / sum(chains.map(({ chain }) => chain.length))), 2, 6);
    return trainCrf(chains, shapeOf(encoder), { epochs, rate: 0.06, inertia: 0.2 }, cancellation);
  });

  const heard = groups.map((takes) => sampleTakes(takes.filter(canModel), MAX_SYLLABLES.cdpm));
  const toneLevels = fitToneLevels(heard.flat().filter(canModel));
  const cdms = trainCdmFolds(heard, 'position', cancellation, { recipe: { passes: [0] } });
  const acoustics = groups.map((_takes, group) =>
    'missing' in cdms ? undefined : { cdm: cdms[group], toneLevels },
  );
  const cases = labelled.map((own, group) =>
    own.map(({ measures, classes }) => {
      cancellation.check();
      return { evidence: firstEvidence({ crf: crfs[group], acoustic: acoustics[group] }, measures), classes };
    }),
  );
  return { encoder, crfs, acoustics, cases };
}

/** For each group, a network that never saw it; and the cases with its opinion. */
function fitPhrasing(
  cases: Case[][],
  { scale }: Encoder,
  cancellation: Cancellation,
): { phrasing?: Ensemble; cases: Case[][] } {
  const labels = cases.map((own) =>
    own.flatMap(({ evidence, classes }) => openJunctures(evidence).map((index) => classes[index])),
  );
  if (cases.some((_own, group) => otherThan(labels, group).length < MIN_NETWORK_EXAMPLES)) return { cases };
  const features = namesOf(phrasingFeatures(cases.flat()[0].evidence, scale));
  const rows = cases.map((own) =>
    own.map(({ evidence }) => rowsOf(phrasingFeatures(evidence, scale), features, openJunctures(evidence))),
  );
  const networks = cases.map((_own, group) => {
    const examples = {
      rows: joinRows(otherThan(rows, group)),
      labels: Uint8Array.from(otherThan(labels, group)),
      width: features.length,
      classCount: scale.labels.length,
    };
    const epochs = clamp(Math.ceil(NETWORK_STEPS / examples.labels.length), 3, 8);
    return trainNetwork(examples, { ...NETWORK, epochs, seed: group }, cancellation);
  });
  return {
    phrasing: { features, networks },
    cases: cases.map((own, group) =>
      own.map(({ evidence, classes }, at) => ({
        evidence: revised(evidence, meanPosteriors([networks[group]], rows[group][at])),
        classes,
      })),
    ),
  };
}

/** What the poorest of the training sets lacks. */
function lackOf(groups: Folds, leftOut: readonly number[]): NotEnoughEvidence | undefined {
  const fewest = (countIn: (take: Take) => number): number =>
    Math.min(...leftOut.map((group) => sum(otherThan(groups, group).map(countIn))));
  const where = leftOut.includes(NO_GROUP) ? '' : ' outside the part that is judged';
  const syllables = fewest(({ speech }) => speech.syllables.length);
  if (syllables < MIN_JUNCTURES)
    return {
      missing: `${countOf(MIN_JUNCTURES, 'syllable')} with break labels are needed${where}, and there are ${syllables}`,
    };
  const breaks = fewest(
    (take) =>
      givenLabels(take)
        .slice(0, -1)
        .filter((label) => breakLevel(label) > 0).length,
  );
  if (breaks >= MIN_BREAKS) return undefined;
  return {
    missing: `${countOf(MIN_BREAKS, 'break')} inside utterances are needed${where}, and there are ${breaks}`,
  };
}
