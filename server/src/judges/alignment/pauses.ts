// Speech where the labels say pause, and silence where they say speech.
import { firstWhere, sigmoid, sum } from '../../base/numbers';
import { formatMs, lengthOf, type TimeRange } from '../../base/units';
import type { Cues } from '../../models/aligner/cues';
import type { FrameRange } from '../../models/cdm/chain';
import { isNoise } from '../../prosody/labels';
import type { Phone, Run, Word } from '../../prosody/speech';
import { boundaryTime } from '../../signal/acoustics';
import { mention } from '../../textgrid/spelling';
import { type Fault, formatRange, nameOf, stretchFault } from './fault';
import { framesIn, otherSounds, type RecordedTake, runsWhere } from './recorded';
import type { Retiming } from './retime';

/** So much voice in a pause is as likely an error as a vowel that fades. Each `perLogOdds` more adds 1 to the log odds. */
const VOICE_SEC = { even: 0.08, perLogOdds: 0.015 };
/** The same for silence in one phone. A closure, even a geminate's, may hold `closure` more. */
const SILENCE_SEC = { even: 0.16, perLogOdds: 0.025, closure: 0.08 };
/** Speech within so many frames of the recording's start or end was cut from another utterance. */
const CUT_OFF_FRAMES = 5;
/** Where this many of the pauses hold speech, somebody was left unlabelled on purpose. */
const ON_PURPOSE = { share: 0.25, count: 5 };
/** Aligners do not lose this much speech in one pause: it was never transcribed. */
const UNTRANSCRIBED_SEC = 3;
const MOST_SUSPICION = 0.999;

function timesOf({ from, to }: FrameRange): TimeRange {
  return { start: boundaryTime(from), end: boundaryTime(to) };
}

export interface VoicedPause {
  readonly phone: number;
  readonly stretches: readonly TimeRange[];
  readonly sec: number;
}

/** The speech in each pause that neither a neighbour takes back when it is aligned again, nor the grid accounts for. */
export function voiceInPauses(take: RecordedTake, cues: Cues, retiming: Retiming): VoicedPause[] {
  const isAccountedFor = otherSounds(take);
  const isCutOff = ({ from, to }: FrameRange): boolean =>
    from < CUT_OFF_FRAMES || to > take.energyDb.length - CUT_OFF_FRAMES;
  return take.speech.phones.flatMap((pause, phone) => {
    if (pause.kind !== 'pause') return [];
    const { start, end } = retiming.get(phone) ?? pause;
    const frames = framesIn(take, { start: Math.max(start, pause.start), end: Math.min(end, pause.end) });
    const stretches = runsWhere(frames, (frame) => cues.isSpoken(frame))
      .filter((run) => !isCutOff(run) || run.to - run.from === frames.to - frames.from)
      .map(timesOf)
      .filter((stretch) => !isAccountedFor(stretch));
    return { phone, stretches, sec: sum(stretches.map(lengthOf)) };
  });
}

export function leavesSpeechOut(pauses: readonly VoicedPause[]): boolean {
  const count = pauses.filter(({ sec }) => sec > VOICE_SEC.even).length;
  return count >= Math.max(ON_PURPOSE.count, ON_PURPOSE.share * pauses.length);
}

function voiceSuspicion(sec: number): number {
  return MOST_SUSPICION * sigmoid((sec - VOICE_SEC.even) / VOICE_SEC.perLogOdds);
}

/** `isUsual`: whether the corpus leaves speech out on purpose. */
export function speechInPauses(
  take: RecordedTake,
  pauses: readonly VoicedPause[],
  isUsual: boolean,
): Fault[] {
  const isMeant = isUsual || leavesSpeechOut(pauses);
  return pauses.flatMap(({ phone, stretches, sec }) => {
    if (sec === 0) return [];
    const voice = { start: stretches[0].start, end: stretches[stretches.length - 1].end };
    const fault = stretchFault(
      take,
      { from: phone, to: phone + 1 },
      { suggested: 'speech', suspicion: voiceSuspicion(sec) },
      () => ({
        reason: `The pause holds ${formatMs(sec)} of voiced speech, ${formatRange(voice)}`,
      }),
    );
    return { ...fault, abstains: isMeant || sec > UNTRANSCRIBED_SEC };
  });
}

/** Aligners write `spn` for a word that their dictionary lacks. */
export function unalignedWords(take: RecordedTake, cues: Cues): Fault[] {
  return take.speech.phones.flatMap((phone, index) => {
    if (phone.label.trim() !== 'spn') return [];
    const word = wordAround(take, { from: index, to: index + 1 });
    if (word && isNoise(word.text)) return [];
    const sec = sum(
      runsWhere(framesIn(take, phone), (frame) => cues.isSpoken(frame))
        .map(timesOf)
        .map(lengthOf),
    );
    return stretchFault(
      take,
      { from: index, to: index + 1 },
      { suggested: 'speech', suspicion: voiceSuspicion(sec) },
      () => ({
        reason: `"spn" holds ${formatMs(sec)} of voiced speech, so ${word ? mention(word.text) : 'a word'} has no phones and its edges are unsure`,
        habit: 'words have no phones',
      }),
    );
  });
}

/** However usual it is in a corpus, no speech sound holds a long silence. */
export function silenceInPhones(take: RecordedTake, cues: Cues): Fault[] {
  return take.speech.phones.flatMap((phone, index) => {
    if (phone.kind !== 'speech' || lengthOf(phone) < SILENCE_SEC.even) return [];
    const runs = runsWhere(framesIn(take, phone), (frame) => cues.isSilent(frame)).map(timesOf);
    const sec = sum(runs.map(lengthOf));
    const excessSec = sec - SILENCE_SEC.even - (mayBeSilent(phone) ? SILENCE_SEC.closure : 0);
    if (excessSec < 0) return [];
    const phones = { from: index, to: index + 1 };
    const suspicion = MOST_SUSPICION * sigmoid(excessSec / SILENCE_SEC.perLogOdds);
    const word = wordAround(take, phones);
    const range = { start: runs[0].start, end: runs[runs.length - 1].end };
    return stretchFault(take, phones, { suggested: 'pause', suspicion }, () => ({
      reason: `${formatMs(sec)} of silence, ${formatRange(range)}, lie inside ${nameOf(phone)}${word ? ` of the word ${mention(word.text)}` : ''}`,
      habit: 'phones hold silence',
    }));
  });
}

/** Closures are silent, and the weak fricatives are lost in a poor recording. */
function mayBeSilent({ manner }: Phone): boolean {
  return /stop|affricate|voiceless|aspirate|unknown/.test(manner);
}

function wordAround({ speech: { words } }: RecordedTake, { from, to }: Run): Word | undefined {
  const word: Word | undefined = words[firstWhere(words.length, (index) => words[index].phones.to > from)];
  return word && word.phones.from <= from && word.phones.to >= to ? word : undefined;
}
