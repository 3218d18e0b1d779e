// What the judge learns from a corpus.
import type { Cancellation } from '../../base/cancel';
import { argMax, clamp, mean, sum } from '../../base/numbers';
import { countOf, formatMs } from '../../base/units';
import { type Aligner, decode, FLAT_START } from '../../models/aligner/decode';
import { accumulate, emptySums, estimateModels } from '../../models/aligner/phone-models';
import { errorRatesOf, TOLERANCE_FRAMES } from '../../models/aligner/train';
import type { Placed } from '../../models/aligner/utterance';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC } from '../../signal/acoustics';
import { combine, type Combiner, fitCombiner } from '../combiner';
import { otherThan, sampleFolds } from '../cross-fitting';
import type { Folds, NotEnoughEvidence, Trained } from '../judge';
import { CANDIDATES, COMBINING, trustedVisits, WRITTEN } from './candidates';
import { type Evidence, type FoldModel, gatherEvidence, hear, type Heard } from './evidence';
import { lagOf } from './lag';
import { fitLengths } from './lengths';
import { leavesSpeechOut, voiceInPauses } from './pauses';
import { retimingOf } from './realign';
import { isRecorded } from './recorded';
import { fitWordNorms, hearWords, type WordNorms } from './words';

export interface AlignmentModel {
  readonly folds: readonly FoldModel[];
  readonly combiner: Combiner;
  readonly errorRates: Aligner['errorRates'];
  /** The share of all boundaries that are far off. */
  readonly grossErrorRate: number;
  readonly leavesSpeechOut: boolean;
  /** Absent where there are too few words with sound. */
  readonly wordNorms?: WordNorms;
}

interface TrainedAlignment extends Trained<AlignmentModel> {
  /** What training has worked out already, and assessing would again. */
  readonly heard: ReadonlyMap<Take, Heard>;
  readonly evidence: ReadonlyMap<Take, Evidence>;
}

type FlatPath = Heard & { readonly path: readonly Placed[] };

/** About half a minute of speech tells the usual lengths, and a third of that the sound of each class of phones. */
const FEWEST_PHONES = { lengths: 300, sound: 100 };
/** More speech than this adds time and little accuracy. */
const TRAINING_SEC = 1200;
/** The combiner and the norms of words have few parameters, so that this many phones fit them. */
const CALIBRATION_PHONES = 2500;
/** A boundary is far off beyond this. The prior is for a corpus of a file or two. */
const GROSS = { frames: 5, prior: { all: 0.06, outer: 0.1 } };
/**
 * The physical cues move `own` of even sound boundaries that far. And however bad a corpus is, a boundary must move
 * about 90 ms to be shown, or its flags would be a flood.
 */
const GROSS_RATE = { own: 0.02, least: 0.002, most: 0.08 };

export function phoneCount(takes: readonly Take[]): number {
  return sum(takes.map(({ speech }) => speech.phones.filter(({ kind }) => kind === 'speech').length));
}

export function trainModel(
  allFolds: Folds,
  cancellation: Cancellation,
): TrainedAlignment | NotEnoughEvidence {
  const folds = sampleFolds(allFolds, TRAINING_SEC);
  const available = Math.max(
    ...folds.map((takes, fold) => (takes.length > 0 ? phoneCount(otherThan(folds, fold)) : 0)),
  );
  if (available < FEWEST_PHONES.lengths && !allFolds.flat().some(isRecorded)) {
    return {
      missing: `recordings, or ${FEWEST_PHONES.lengths} phones in other files, are needed to judge a file, and there are ${available}`,
    };
  }

  // The physical cues alone say which labels the models may learn from, and how many are wrong.
  const flat = folds.map((takes) =>
    takes.flatMap((take) => {
      cancellation.check();
      const own = hear(take);
      return own ? { ...own, path: decode(own.utterance, FLAT_START) ?? [] } : [];
    }),
  );
  const paths = flat.flat().map(({ path }) => path);
  const errorRates = errorRatesOf(paths);
  const models = fitFolds(folds, flat);

  const heard = new Map<Take, Heard>(flat.flat().map((own) => [own.take, own]));
  const step = Math.ceil(phoneCount(folds.flat()) / CALIBRATION_PHONES);
  const sample = folds.flatMap((takes, fold) =>
    takes
      .filter((_take, index) => index % step === 0)
      .map((take) => {
        cancellation.check();
        const evidence = gatherEvidence(models[fold], errorRates, take, heard.get(take));
        const { phones } = models[fold];
        const words =
          evidence.heard && phones
            ? hearWords({ ...evidence.heard, models: phones, usual: evidence.usual })
            : [];
        return { take, evidence, words };
      }),
  );
  const examples = sample.map(({ evidence: { features, sites } }) => ({
    features,
    given: sites.map(() => WRITTEN),
  }));
  const combiner = fitCombiner(examples, COMBINING);
  const pauses = flat
    .flat()
    .flatMap(({ take, utterance, path }) => voiceInPauses(take, utterance.cues, retimingOf(take, path)));
  const gross = errorRatesOf(paths, GROSS.frames, GROSS.prior).all;
  const model = {
    folds: models,
    combiner,
    errorRates,
    grossErrorRate: clamp(gross - GROSS_RATE.own, GROSS_RATE.least, GROSS_RATE.most),
    leavesSpeechOut: leavesSpeechOut(pauses),
    wordNorms: fitWordNorms(sample.flatMap(({ words }) => words)),
  };
  const evidence = new Map(sample.map((own) => [own.take, own.evidence]));
  const summary = summarise(combiner, [...evidence.values()]) + lagClause(lagOf(folds.flat()));
  return { model, summary, heard, evidence };
}

function fitFolds(folds: Folds, flat: readonly (readonly FlatPath[])[]): FoldModel[] {
  const sums = flat.map((own) => {
    const total = emptySums();
    for (const { utterance, path } of own) accumulate(total, utterance.sound, trustedVisits(path));
    return [total];
  });
  return folds.map((own, fold) => {
    const others = otherThan(folds, fold);
    const heardPhones = sum(otherThan(flat, fold).map(({ path }) => path.length));
    return {
      // A lone file's own lengths serve only to say what is usual in a flag's reason.
      lengths: fitLengths((others.length > 0 ? others : own).map(({ speech }) => speech)),
      knowsLengths: phoneCount(others) >= FEWEST_PHONES.lengths,
      phones: heardPhones >= FEWEST_PHONES.sound ? estimateModels(otherThan(sums, fold)) : undefined,
    };
  });
}

function summarise(combiner: Combiner, sample: readonly Evidence[]): string {
  const agreements = sample
    .filter(({ features }) => features.sound)
    .flatMap(({ features, sites }) => combine(combiner, features, sites.length, CANDIDATES))
    .map((posterior) => Number(Math.abs(argMax(posterior) - WRITTEN) <= TOLERANCE_FRAMES));
  if (agreements.length === 0)
    return `from ${sample.some(({ heard }) => heard) ? 'the physical cues' : 'the lengths of phones'} alone`;
  return `within 20 ms of ${Math.round(100 * mean(agreements))}% of a sample of ${countOf(agreements.length, 'boundary', 'boundaries')}`;
}

/** The models learn such a habit, and so no flag tells of it. */
function lagClause(lag: number): string {
  if (lag === 0) return '';
  return `; the labels lie about ${formatMs(Math.abs(lag) * FRAME_STEP_SEC)} ${lag < 0 ? 'after' : 'before'} their sounds throughout`;
}
