import { clamp } from '../base/numbers';
import type { Random } from '../base/random';
import type { TimeRange } from '../base/units';
import { readPinyin } from '../languages/mandarin/pinyin';
import { finalModel, INITIALS, type PhoneModel } from './phones';
import type { SpokenSyllable } from './sentence';

export interface Speaker {
  readonly name: string;
  readonly meanHz: number;
  /** Scales every formant: a shorter vocal tract has higher ones. */
  readonly formantScale: number;
  /** Scales every duration. */
  readonly slowness: number;
}

export interface TimedPhone extends TimeRange {
  /** Without tone. */
  readonly name: string;
  readonly model: PhoneModel;
}

export interface TimedSyllable extends Readonly<SpokenSyllable>, TimeRange {
  readonly initial?: TimedPhone;
  readonly final: TimedPhone;
}

/** What is truly said in one recording, and when. The labels and the sound are both made from it. */
export interface Script {
  readonly speaker: Speaker;
  readonly durationSec: number;
  readonly syllables: readonly TimedSyllable[];
}

/** These three are indexed by the break level after a syllable. */
const FINAL_LENGTHENING = [0.94, 1.06, 1.35, 1.5, 1.45];
const PAUSE_SHARE = [0, 0, 0.25, 1, 1];
const PAUSE_SEC = [0, 0, 0.08, 0.26, 0.5];

const LEADING_SILENCE_SEC = 0.25;
const NEUTRAL_TONE_SHORTENING = 0.68;
const PROMINENT_LENGTHENING = 1.18;
const WORD_INITIAL_LENGTHENING = 1.15;

/** Sentences follow each other until there is at least one, and at least `minDurationSec` of sound. */
export function writeScript(
  speaker: Speaker,
  compose: (random: Random) => SpokenSyllable[],
  minDurationSec: number,
  random: Random,
): Script {
  const syllables: TimedSyllable[] = [];
  let now = roundToMs(LEADING_SILENCE_SEC * variation(random, 0.15));
  do {
    const slowness = speaker.slowness * variation(random, 0.04);
    for (const spoken of compose(random)) {
      const startsWord = syllables.at(-1)?.breakAfter !== 0;
      const syllable = timeSyllable(spoken, now, slowness, startsWord, random);
      syllables.push(syllable);
      const pauses = random.next() < PAUSE_SHARE[spoken.breakAfter];
      now = roundToMs(syllable.end + (pauses ? PAUSE_SEC[spoken.breakAfter] * variation(random, 0.2) : 0));
    }
  } while (now < minDurationSec);
  return { speaker, durationSec: now, syllables };
}

function timeSyllable(
  spoken: SpokenSyllable,
  start: number,
  slowness: number,
  startsWord: boolean,
  random: Random,
): TimedSyllable {
  const stretch =
    slowness *
    (spoken.tone === 5 ? NEUTRAL_TONE_SHORTENING : 1) *
    (spoken.isProminent ? PROMINENT_LENGTHENING : 1);
  const timePhone = (name: string, model: PhoneModel, from: number, lengthening: number): TimedPhone => {
    const durationSec = model.durationSec * stretch * lengthening * variation(random, 0.08);
    return { name, model, start: from, end: roundToMs(from + durationSec) };
  };
  const names = readPinyin(spoken.pinyin);
  if (!names) throw new Error(`${spoken.pinyin} is no pinyin`);
  const initial = names.initial
    ? timePhone(names.initial, INITIALS[names.initial], start, startsWord ? WORD_INITIAL_LENGTHENING : 1)
    : undefined;
  const lengthening = FINAL_LENGTHENING[spoken.breakAfter];
  const final = timePhone(names.final, finalModel(names.final), initial?.end ?? start, lengthening);
  return { ...spoken, start, end: final.end, initial, final };
}

/** A log-normal factor around 1, without the far tails, which would look like label errors. */
export function variation(random: Random, deviation: number): number {
  return Math.exp(clamp(random.normal(), -2, 2) * deviation);
}

export function roundToMs(sec: number): number {
  return Math.round(sec * 1000) / 1000;
}
