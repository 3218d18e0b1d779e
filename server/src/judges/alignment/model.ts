// What the judge learns from a corpus, and the evidence that it gathers on a take.
import type { Cancellation } from '../../base/cancel';
import { argMax, clamp, mean, sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { type Aligner, decode, FLAT_START } from '../../models/aligner/decode';
import { accumulate, emptySums, estimateModels, type PhoneModels } from '../../models/aligner/phone-models';
import { errorRatesOf, TOLERANCE_FRAMES } from '../../models/aligner/train';
import type { Utterance } from '../../models/aligner/utterance';
import type { Take } from '../../prosody/take';
import { frameTime } from '../../signal/acoustics';
import { combine, type Combiner, fitCombiner } from '../combiner';
import { otherThan, sampleFolds } from '../cross-fitting';
import type { Features } from '../features';
import type { Folds, NotEnoughEvidence, Trained } from '../judge';
import {
  CANDIDATES,
  COMBINING,
  sitesOf,
  soundFeatures,
  timingFeatures,
  trustedVisits,
  WRITTEN,
} from './candidates';
import { fitLengths, type Lengths, usualSecs } from './lengths';
import { leavesSpeechOut, voiceInPauses } from './pauses';
import { isInOrder, type PhoneUnit, retimingOf, writtenUtterance } from './realign';
import { framesIn, isRecorded, type RecordedTake } from './recorded';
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

/** What is learned without one fold. */
export interface FoldModel {
  readonly lengths: Lengths;
  /** Whether there were enough phones to tell an odd length by. */
  readonly knowsLengths: boolean;
  /** Absent where there was too little sound. The physical cues need none. */
  readonly phones?: PhoneModels;
}

/** About half a minute of speech tells the usual lengths, and a third of that the sound of each class of phones. */
const FEWEST_PHONES = { lengths: 300, sound: 100 };
/** More speech than this adds time and little accuracy. */
const TRAINING_SEC = 1200;
/** The combiner has few weights, so that this many boundaries fit it. */
const COMBINER_SITES = 2500;
/** A boundary is far off beyond this. The prior is for a corpus of a file or two. */
const GROSS = { frames: 5, prior: { inner: 0.03, outer: 0.1 } };

/**
 * The physical cues move `own` of even sound boundaries that far. And however bad a corpus is, a boundary must move
 * about 100 ms to be shown, or its flags would be a flood.
 */
const GROSS_RATE = { own: 0.02, least: 0.002, most: 0.08 };

export function phoneCount(takes: readonly Take[]): number {
  return sum(takes.map(({ speech }) => speech.phones.filter(({ kind }) => kind === 'speech').length));
}

export function canHear(take: Take): take is RecordedTake {
  return (
    isRecorded(take) &&
    phoneCount([take]) > 0 &&
    isInOrder(take.speech) &&
    framesIn(take, take.speech.phones[0]).from < take.energyDb.length
  );
}

/** Also gives the utterances of the takes that it heard. */
export function trainModel(
  allFolds: Folds,
  cancellation: Cancellation,
): (Trained<AlignmentModel> & { utterances: ReadonlyMap<Take, Utterance<PhoneUnit>> }) | NotEnoughEvidence {
  const folds = sampleFolds(allFolds, TRAINING_SEC);
  const counts = folds.map((_takes, fold) => phoneCount(otherThan(folds, fold)));
  const available = Math.max(...counts.filter((_count, fold) => folds[fold].length > 0));
  if (available < FEWEST_PHONES.lengths && !allFolds.flat().some(isRecorded)) {
    return {
      missing: `recordings, or ${FEWEST_PHONES.lengths} phones in other files, are needed to judge a file, and there are ${available}`,
    };
  }

  // The physical cues alone say which labels the models may learn from.
  const heard = folds.map((takes) =>
    takes.filter(canHear).map((take) => {
      cancellation.check();
      const utterance = writtenUtterance(take);
      return { take, utterance, path: decode(utterance, FLAT_START) ?? [] };
    }),
  );
  const sums = heard.map((own) => {
    const total = emptySums();
    for (const { utterance, path } of own) accumulate(total, utterance.sound, trustedVisits(path));
    return [total];
  });
  const models = folds.map((_takes, fold): FoldModel => {
    cancellation.check();
    const heardPhones = sum(otherThan(heard, fold).map(({ path }) => path.length));
    const others = otherThan(folds, fold);
    return {
      lengths: fitLengths((counts[fold] > 0 ? others : folds[fold]).map(({ speech }) => speech)),
      knowsLengths: counts[fold] >= FEWEST_PHONES.lengths,
      phones: heardPhones >= FEWEST_PHONES.sound ? estimateModels(otherThan(sums, fold)) : undefined,
    };
  });

  const utterances = new Map<Take, Utterance<PhoneUnit>>(
    heard.flat().map(({ take, utterance }) => [take, utterance]),
  );
  const step = Math.ceil(phoneCount(folds.flat()) / COMBINER_SITES);
  const paths = heard.flat().map(({ path }) => path);
  const errorRates = errorRatesOf(paths);
  const examples = folds.flatMap((takes, fold) =>
    takes
      .filter((_take, index) => index % step === 0)
      .map((take) => {
        cancellation.check();
        const [utterance, { phones }] = [utterances.get(take), models[fold]];
        const { sites, usual, features } = candidatesOf(models[fold], take, utterance);
        const path =
          utterance &&
          phones &&
          take.speech.words.length > 0 &&
          decode(utterance, { models: phones, errorRates });
        const words = path ? hearWords({ take, utterance, path, models: phones, usual }) : [];
        return { features, given: sites.map(() => WRITTEN), words };
      }),
  );
  const combiner = fitCombiner(examples, COMBINING);
  const agreements = examples
    .filter(({ features }) => features.sound)
    .flatMap(({ features, given }) => combine(combiner, features, given.length, CANDIDATES))
    .map((posterior) => Number(Math.abs(argMax(posterior) - WRITTEN) <= TOLERANCE_FRAMES));

  const gross = errorRatesOf(paths, GROSS.frames, GROSS.prior);
  const pauses = heard
    .flat()
    .flatMap(({ take, utterance, path }) => voiceInPauses(take, utterance.cues, retimingOf(take, path)));
  const model = {
    folds: models,
    combiner,
    errorRates,
    wordNorms: fitWordNorms(examples.flatMap(({ words }) => words)),
    grossErrorRate: clamp(gross.all - GROSS_RATE.own, GROSS_RATE.least, GROSS_RATE.most),
    leavesSpeechOut: leavesSpeechOut(pauses),
  };
  const summary =
    agreements.length > 0
      ? `within 20 ms of ${Math.round(100 * mean(agreements))}% of a sample of ${countOf(agreements.length, 'boundary', 'boundaries')}`
      : `from ${paths.length > 0 ? 'the physical cues' : 'the lengths of phones'} alone`;
  return { model, summary, utterances };
}

/** The features of every boundary's candidates. `utterance` is there where the take can be heard. */
export function candidatesOf(
  { lengths, phones }: FoldModel,
  take: Take,
  utterance?: Utterance<PhoneUnit>,
): { sites: number[]; usual: number[]; features: Features } {
  // Phones may go on after their recording ends.
  const soundEnd = utterance ? frameTime(utterance.cues.range.to) : Infinity;
  const sites = sitesOf(take.speech).filter((phone) => take.speech.phones[phone].start < soundEnd);
  const usual = usualSecs(lengths.norms, take.speech);
  const timing = timingFeatures(take.speech, sites, usual, lengths.deviation);
  const sound =
    phones && utterance && isRecorded(take) ? soundFeatures(take, sites, utterance, phones) : undefined;
  return { sites, usual, features: { timing, sound } };
}
