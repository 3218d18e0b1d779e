import { decode } from '../../models/aligner/decode';
import type { Utterance } from '../../models/aligner/utterance';
import type { Take } from '../../prosody/take';
import { combine } from '../combiner';
import { type Assessment, type Judge, SOLE_SUBJECT } from '../judge';
import { judgeBoundaries } from './boundaries';
import { CANDIDATES } from './candidates';
import { explainAway, withSymptoms } from './fault';
import { oddLengths } from './lengths';
import { type AlignmentModel, candidatesOf, canHear, phoneCount, trainModel } from './model';
import { silenceInPhones, speechInPauses, unalignedWords, voiceInPauses } from './pauses';
import { type PhoneUnit, retimingOf, writtenUtterance } from './realign';
import type { Retiming } from './retime';
import { wrongWords } from './words';

export const judge: Judge<AlignmentModel> = {
  threshold: 0.9,
  subjectsOf: (take) => (phoneCount([take]) > 0 ? SOLE_SUBJECT : []),
  assess,

  train(folds, { cancellation }) {
    const trained = trainModel(folds, cancellation);
    if ('missing' in trained) return trained;
    const { model, summary, utterances } = trained;
    const assessed = new Map<Take, Assessment[]>();
    folds.forEach((takes, fold) => {
      for (const take of takes.filter((own) => utterances.has(own) && !own.stretch)) {
        cancellation.check();
        assessed.set(take, assess(model, take, fold, utterances.get(take)));
      }
    });
    return { model, summary, assessed };
  },
};

function assess(model: AlignmentModel, take: Take, fold: number, known?: Utterance<PhoneUnit>): Assessment[] {
  if (phoneCount([take]) === 0) return [];
  const own = model.folds[fold];
  const heard = canHear(take) ? { take, utterance: known ?? writtenUtterance(take) } : undefined;
  const path = heard && decode(heard.utterance, { models: own.phones, errorRates: model.errorRates });
  const retiming: Retiming = heard && path ? retimingOf(heard.take, path) : new Map();
  const { sites, usual, features } = candidatesOf(own, take, heard?.utterance);
  const posteriors = combine(model.combiner, features, sites.length, CANDIDATES);

  const faults = judgeBoundaries(take, {
    posteriors: new Map(sites.map((site, at) => [site, posteriors[at]])),
    isHeard: features.sound !== undefined && 'sound' in model.combiner[0],
    retiming,
    usual,
    errorRate: model.grossErrorRate,
  });
  const symptoms = own.knowsLengths ? oddLengths(own.lengths, take, usual) : [];
  if (heard) {
    const { cues } = heard.utterance;
    const pauses = voiceInPauses(heard.take, cues, retiming);
    faults.push(
      ...speechInPauses(heard.take, pauses, model.leavesSpeechOut),
      ...unalignedWords(heard.take, cues),
    );
    if (path && own.phones && model.wordNorms)
      faults.push(...wrongWords({ ...heard, path, models: own.phones, usual }, model.wordNorms));
    symptoms.unshift(...silenceInPhones(heard.take, cues));
  }
  return explainAway(withSymptoms(faults, symptoms), take.speech.phones.length);
}
