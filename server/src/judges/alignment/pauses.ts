// Speech where the labels say pause, and silence where they say speech.
import { lazy } from '../../base/collections';
import { firstWhere, sigmoid, sum } from '../../base/numbers';
import { formatMs, type TimeRange } from '../../base/units';
import { isNoise } from '../../prosody/labels';
import { inferLayout } from '../../prosody/layout';
import type { Phone, Run, Word } from '../../prosody/speech';
import { mention } from '../../textgrid/spelling';
import { boundaryFault, type Fault, formatTime, nameOf, stretchFault } from './fault';
import { SAME_TIME_SEC } from './locator';
import { Loudness } from './loudness';
import { normOf, type Norms, usualSec } from './norms';
import type { RecordedTake } from './window';

/** So much voice in a pause is as likely an error as a vowel that fades. Each `perLogOdds` more adds 1 to the log odds. */
const VOICE_SEC = { even: 0.08, perLogOdds: 0.015 };
/** The same for silence, beyond the usual length of the phones that could be closures. */
const SILENCE_SEC = { even: 0.1, perLogOdds: 0.025 };
/** Sound or silence that begins within this of a pause's edge carries on from there. */
const ADJOINING_SEC = 0.035;
/** Where this many of the pauses hold speech, somebody was left unlabelled on purpose. */
const HABIT = { share: 0.25, count: 5 };
/** Aligners do not lose this much speech in one pause: it was never transcribed. */
const UNTRANSCRIBED_SEC = 3;
/** With more `spn` than this, a corpus needs a better dictionary, not a flag on each. */
const MOST_UNALIGNED_WORDS = 100;
/** For what is usual in a corpus. It still ranks, and is not shown by default. */
const MUTED_SUSPICION = 0.4;
const MOST_SUSPICION = 0.999;

const lengthOf = ({ start, end }: TimeRange): number => end - start;

/** What a corpus does so often that it is no accident. */
export interface Habits {
  readonly leavesSpeechOut: boolean;
  readonly leavesWordsUnaligned: boolean;
}

export function habitsOf(takes: readonly RecordedTake[]): Habits {
  const voiceSecs = takes.flatMap((take) => voiceInPauses(take, new Loudness(take)).map(({ sec }) => sec));
  const unaligned = takes.flatMap((take) => take.speech.phones.filter(isUnaligned));
  return {
    leavesSpeechOut: isHabit(voiceSecs),
    leavesWordsUnaligned: unaligned.length > MOST_UNALIGNED_WORDS,
  };
}

export function judgePauses(norms: Norms, habits: Habits, take: RecordedTake): Fault[] {
  const loudness = new Loudness(take);
  const pauses = voiceInPauses(take, loudness);
  const isMeant = habits.leavesSpeechOut || isHabit(pauses.map(({ sec }) => sec));
  return [
    ...pauses.flatMap((pause) => (pause.sec > 0 ? speechFault(take, pause, isMeant) : [])),
    ...unalignedWords(take, loudness, habits),
    ...spokenRuns(take.speech.phones).flatMap((run) => silenceFaults(norms, take, loudness, run)),
  ];
}

interface VoicedPause {
  readonly phone: number;
  readonly stretches: readonly TimeRange[];
  readonly sec: number;
}

function isHabit(voiceSecs: readonly number[]): boolean {
  const count = voiceSecs.filter((sec) => sec > VOICE_SEC.even).length;
  return count >= Math.max(HABIT.count, HABIT.share * voiceSecs.length);
}

function voiceInPauses(take: RecordedTake, loudness: Loudness): VoicedPause[] {
  const isAccountedFor = otherSounds(take);
  return take.speech.phones.flatMap((pause, phone) => {
    if (pause.kind !== 'pause') return [];
    const stretches = loudness.speechIn(pause).filter((stretch) => !isAccountedFor(stretch));
    return { phone, stretches, sec: sum(stretches.map(lengthOf)) };
  });
}

/** Tests whether the grid says that someone else speaks in a stretch, or that the speaker laughs or coughs. */
function otherSounds({ grid, config, speech }: RecordedTake): (stretch: TimeRange) => boolean {
  const layout = lazy(() => inferLayout(grid, config));
  return ({ start, end }) =>
    layout().roles.some(({ speaker, phrases, words, syllables, phones }) =>
      [phrases, words, syllables, phones].some((index) => {
        if (index === undefined) return false;
        const { starts, ends, labels } = grid.tiers[index];
        for (let item = firstWhere(labels.length, (at) => ends[at] > start); starts[item] < end; item++) {
          if (speaker === speech.roles.speaker ? isNoise(labels[item]) : !layout().isPause(labels[item]))
            return true;
        }
        return false;
      }),
    );
}

function speechFault(take: RecordedTake, { phone, stretches, sec }: VoicedPause, isMeant: boolean): Fault {
  const { phones } = take.speech;
  const pause = phones[phone];
  const voice = { start: stretches[0].start, end: stretches[stretches.length - 1].end };
  const most = isMeant || sec > UNTRANSCRIBED_SEC ? MUTED_SUSPICION : MOST_SUSPICION;
  const suspicion = most * sigmoid((sec - VOICE_SEC.even) / VOICE_SEC.perLogOdds);
  const reason = `The pause holds ${formatMs(sec)} of voiced speech, from ${formatTime(voice.start)} to ${formatTime(voice.end)}`;

  // One unbroken stretch at one edge is a neighbour's own sound. More are syllables that have no label.
  const [followsLeft, leadsRight] = [voice.start - pause.start, pause.end - voice.end].map(
    (gap) => gap < ADJOINING_SEC,
  );
  const boundary = followsLeft ? phone : phone + 1;
  const neighbour: Phone | undefined = phones[followsLeft ? phone - 1 : phone + 1];
  if (
    stretches.length > 1 ||
    followsLeft === leadsRight ||
    neighbour?.kind !== 'speech' ||
    !touches(phones, boundary)
  )
    return stretchFault(take, { from: phone, to: phone + 1 }, { suggested: 'speech', suspicion }, () => ({
      reason,
    }));
  const detail = `: ${nameOf(neighbour)} ${followsLeft ? 'ends later' : 'starts earlier'}`;
  return boundaryFault(
    take,
    boundary,
    followsLeft ? voice.end : voice.start,
    suspicion,
    () => reason + detail,
  );
}

/** Aligners write `spn` for a word that their dictionary lacks. */
function isUnaligned({ label }: Phone): boolean {
  return label.trim() === 'spn';
}

function unalignedWords(take: RecordedTake, loudness: Loudness, habits: Habits): Fault[] {
  return take.speech.phones.flatMap((phone, index) => {
    if (!isUnaligned(phone)) return [];
    const word = wordAround(take, { from: index, to: index + 1 });
    if (word && isNoise(word.text)) return [];
    const sec = sum(loudness.speechIn(phone).map(lengthOf));
    const most = habits.leavesWordsUnaligned ? MUTED_SUSPICION : MOST_SUSPICION;
    const suspicion = most * sigmoid((sec - VOICE_SEC.even) / VOICE_SEC.perLogOdds);
    return stretchFault(take, { from: index, to: index + 1 }, { suggested: 'speech', suspicion }, () => ({
      reason: `"spn" holds ${formatMs(sec)} of voiced speech, so ${word ? mention(word.text) : 'a word'} has no phones and its edges are unsure`,
    }));
  });
}

function silenceFaults(norms: Norms, take: RecordedTake, loudness: Loudness, run: Run): Fault[] {
  const { speech } = take;
  const { phones } = speech;
  const range = { start: phones[run.from].start, end: phones[run.to - 1].end };
  return loudness.silencesIn(range).flatMap((silence) => {
    if (lengthOf(silence) < SILENCE_SEC.even) return [];
    const phoneAt = (time: number): number =>
      run.from + firstWhere(run.to - run.from - 1, (index) => phones[run.from + index].end > time);
    const within = {
      from: phoneAt(silence.start + SAME_TIME_SEC),
      to: phoneAt(silence.end - SAME_TIME_SEC) + 1,
    };
    let excessSec = 0;
    for (let index = within.from; index < within.to; index++) {
      const sec = Math.min(silence.end, phones[index].end) - Math.max(silence.start, phones[index].start);
      excessSec += Math.max(0, sec - usualSec(normOf(norms, speech, index)));
    }
    const suspicion = MOST_SUSPICION * sigmoid((excessSec - SILENCE_SEC.even) / SILENCE_SEC.perLogOdds);
    const word = wordAround(take, within);
    const names = phones.slice(within.from, Math.min(within.to, within.from + 4)).map(nameOf);
    const where = `${names.join(', ')}${within.to - within.from > names.length ? ' and more' : ''}`;
    const reason = `${formatMs(lengthOf(silence))} of silence, from ${formatTime(silence.start)} to ${formatTime(silence.end)}, lie inside ${where}${word ? ` of the word ${mention(word.text)}` : ''}`;

    const [followsPause, leadsPause] = [silence.start - range.start, range.end - silence.end].map(
      (gap) => gap < ADJOINING_SEC,
    );
    const boundary = followsPause ? run.from : run.to;
    const pause: Phone | undefined = phones[followsPause ? run.from - 1 : run.to];
    const isOneEdge =
      followsPause !== leadsPause &&
      within.to - within.from === 1 &&
      within[followsPause ? 'from' : 'to'] === boundary;
    const better = followsPause ? silence.end : silence.start;
    const { start, end } = phones[within.from];
    return isOneEdge &&
      pause?.kind === 'pause' &&
      touches(phones, boundary) &&
      better > start + SAME_TIME_SEC &&
      better < end - SAME_TIME_SEC
      ? boundaryFault(take, boundary, better, suspicion, () => reason)
      : stretchFault(take, within, { suggested: 'pause', suspicion }, () => ({ reason }));
  });
}

/** The runs of speech sounds that follow each other without a pause or gap. */
function spokenRuns(phones: readonly Phone[]): Run[] {
  const runs: { from: number; to: number }[] = [];
  phones.forEach(({ kind }, index) => {
    const last = runs.at(-1);
    if (kind !== 'speech') return;
    if (last?.to === index && touches(phones, index)) last.to++;
    else runs.push({ from: index, to: index + 1 });
  });
  return runs;
}

function touches(phones: readonly Phone[], index: number): boolean {
  return Math.abs(phones[index - 1].end - phones[index].start) < SAME_TIME_SEC;
}

function wordAround({ speech: { words } }: RecordedTake, { from, to }: Run): Word | undefined {
  const word: Word | undefined = words[firstWhere(words.length, (index) => words[index].phones.to > from)];
  return word && word.phones.from <= from && word.phones.to >= to ? word : undefined;
}
