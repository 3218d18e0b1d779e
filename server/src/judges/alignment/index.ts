import type { Take } from '../../prosody/take';
import { combine } from '../combiner';
import { type Assessment, type Judge, SOLE_SUBJECT } from '../judge';
import { judgeBoundaries } from './boundaries';
import { CANDIDATES } from './candidates';
import { type Evidence, gatherEvidence, type Heard } from './evidence';
import { explainAway, withSymptoms } from './fault';
import { oddLengths } from './lengths';
import { type AlignmentModel, phoneCount, trainModel } from './model';
import { silenceInPhones, speechInPauses, unalignedWords, voiceInPauses } from './pauses';
import { retimingOf } from './realign';
import type { Retiming } from './retime';
import { wrongWords } from './words';

export const judge: Judge<AlignmentModel> = {
  threshold: 0.9,
  subjectsOf: (take) => (phoneCount([take]) > 0 ? SOLE_SUBJECT : []),

  train(folds, { cancellation }) {
    const trained = trainModel(folds, cancellation);
    if ('missing' in trained) return trained;
    const { model, summary, heard, evidence } = trained;
    return {
      model,
      summary,
      assess: (take, fold) => weigh(model, fold, take, evidence.get(take), heard.get(take)),
    };
  },

  assess: (model, take, fold) => weigh(model, fold, take),
};

/** Training may have gathered a take's evidence already, or heard it. */
function weigh(
  model: AlignmentModel,
  fold: number,
  take: Take,
  gathered?: Evidence,
  known?: Heard,
): Assessment[] {
  if (phoneCount([take]) === 0) return [];
  const own = model.folds[fold];
  const { sites, usual, features, heard } = gathered ?? gatherEvidence(own, model.errorRates, take, known);
  const retiming: Retiming = heard ? retimingOf(heard.take, heard.path) : new Map();
  const posteriors = combine(model.combiner, features, sites.length, CANDIDATES);
  const faults = judgeBoundaries(take, {
    posteriors: new Map(sites.map((site, at) => [site, posteriors[at]])),
    isHeard: features.sound !== undefined && 'sound' in model.combiner[0],
    retiming,
    usual,
    errorRate: model.grossErrorRate,
  });
  const odd = own.knowsLengths ? oddLengths(own.lengths, take, usual) : [];
  // Without sound the boundaries abstain, and a length that is only unusual says less than they do.
  const symptoms = heard ? odd : odd.filter(({ suspicion }) => suspicion >= judge.threshold);
  if (heard) {
    const { cues } = heard.utterance;
    const pauses = voiceInPauses(heard.take, cues, retiming);
    faults.push(
      ...speechInPauses(heard.take, pauses, model.leavesSpeechOut),
      ...unalignedWords(heard.take, cues),
    );
    if (own.phones && model.wordNorms)
      faults.push(...wrongWords({ ...heard, models: own.phones, usual }, model.wordNorms));
    symptoms.unshift(...silenceInPhones(heard.take, cues));
  }
  return explainAway(withSymptoms(faults, symptoms), take.speech.phones.length);
}
