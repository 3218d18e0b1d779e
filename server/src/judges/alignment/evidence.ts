// What is gathered on a take with the models that never saw it, before anything is weighed.
import { type Aligner, decode } from '../../models/aligner/decode';
import type { PhoneModels } from '../../models/aligner/phone-models';
import type { Placed, Utterance } from '../../models/aligner/utterance';
import type { Take } from '../../prosody/take';
import { frameTime } from '../../signal/acoustics';
import type { Features } from '../features';
import { sitesOf, soundFeatures, timingFeatures } from './candidates';
import { type Lengths, usualSecs } from './lengths';
import { isInOrder, type PhoneUnit, writtenUtterance } from './realign';
import { framesIn, isRecorded, type RecordedTake } from './recorded';

/** What is learned without one fold. */
export interface FoldModel {
  readonly lengths: Lengths;
  /** Whether there were enough phones to tell an odd length by. */
  readonly knowsLengths: boolean;
  /** Absent where there was too little sound. The physical cues need none. */
  readonly phones?: PhoneModels;
}

export interface Heard {
  readonly take: RecordedTake;
  readonly utterance: Utterance<PhoneUnit>;
}

export interface Evidence {
  /** The phones whose starts are judged, and the features of their candidates. */
  readonly sites: readonly number[];
  readonly features: Features;
  /** The usual length of each phone. */
  readonly usual: readonly number[];
  /** With the path of a new alignment, which is empty if none fits. */
  readonly heard?: Heard & { readonly path: readonly Placed<PhoneUnit>[] };
}

/** Undefined for a take without sound, or whose phones are out of order. */
export function hear(take: Take): Heard | undefined {
  const { phones } = take.speech;
  if (!isRecorded(take) || phones.length === 0 || !isInOrder(take.speech)) return undefined;
  return framesIn(take, phones[0]).from < take.energyDb.length
    ? { take, utterance: writtenUtterance(take) }
    : undefined;
}

export function gatherEvidence(
  { lengths, phones: models }: FoldModel,
  errorRates: Aligner['errorRates'],
  take: Take,
  heard = hear(take),
): Evidence {
  const { speech } = take;
  // Phones may go on after their recording ends.
  const soundEnd = heard ? frameTime(heard.utterance.cues.range.to) : Infinity;
  const sites = sitesOf(speech).filter((phone) => speech.phones[phone].start < soundEnd);
  const usual = usualSecs(lengths.norms, speech);
  const timing = timingFeatures(speech, sites, usual, lengths.deviation);
  if (!heard) return { sites, usual, features: { timing } };
  const path = decode(heard.utterance, { models, errorRates }) ?? [];
  const sound = models && soundFeatures(heard.take, sites, heard.utterance, models);
  return { sites, usual, features: { timing, sound }, heard: { ...heard, path } };
}
