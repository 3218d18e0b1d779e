import { byFrequency } from '../../base/collections';
import type { TimeRange } from '../../base/units';
import type { ToneInventory } from '../../languages/language';
import {
  type Context,
  type Juncture,
  NO_TONE,
  positionsOf,
  type Segment,
  type Utterance,
} from '../../models/cdm/context';
import type { Focus } from '../../models/cdm/model';
import type { Prosody } from '../../models/cdm/scorer';
import { NO_BREAK } from '../../prosody/breaks';
import { breakLevel } from '../../prosody/labels';
import { endsRun, phraseBreakLevel } from '../../prosody/phrases';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { framesOf, type HeardTake, soundOf } from './sound';
import { neighboursOf, type Unit, unitsOf } from './units';

const PAUSE_PROSODY: Prosody = { leftTone: NO_TONE, tone: NO_TONE, rightTone: NO_TONE, position: 0 };

/** A tone and the juncture after it, for each syllable. */
export interface Labelling {
  readonly tones: readonly number[];
  readonly junctures: readonly Juncture[];
}

/** A model's tones are those that most of its takes have. */
export function toneInventoryOf(takes: readonly Take[]): ToneInventory {
  const [{ names, classes } = { names: [], classes: [] }] = byFrequency(
    takes.flatMap(({ speech }) => speech.language.tones ?? []),
  );
  return { names, classes };
}

export function labellingOf(take: Take, toneNames: readonly string[]): Labelling {
  return { tones: tonesOf(take, toneNames), junctures: juncturesOf(take) };
}

/** Each syllable's number among a model's tones. One that the model does not know is no tone. */
export function tonesOf({ speech }: Take, toneNames: readonly string[]): number[] {
  return speech.syllables.map(({ tone }) => (tone ? toneNames.indexOf(tone.name) + 1 : NO_TONE));
}

/** What a take's junctures are read from. */
export function junctureSource({ breakForm }: Speech): 'breaks' | 'words' | 'pauses' {
  if (!breakForm) return 'pauses';
  return breakForm.kind === 'tiers' && !breakForm.isProsodic ? 'words' : 'breaks';
}

/** From the break labels. Without any, a pause ends a phrase, and a word on the word tier ends a word. */
export function juncturesOf({ speech }: Take): Juncture[] {
  const levels = speech.syllables.map(({ breakAfter = NO_BREAK }) => breakLevel(breakAfter));
  if (junctureSource(speech) !== 'breaks') {
    return pauseJunctures(speech).map((pause, index) => (pause === 0 && levels[index] > 0 ? 1 : pause));
  }
  const phraseLevel = phraseBreakLevel(speech);
  return levels.map((level) => (level >= phraseLevel ? 2 : level > 0 ? 1 : 0));
}

/** The junctures that any take has, whatever its tiers. */
export function pauseJunctures({ syllables }: Speech): Juncture[] {
  return syllables.map((_syllable, index) => (endsRun(syllables, index) ? 2 : 0));
}

/** Each syllable's tones and position. Tones do not reach across a pause or a toneless syllable. */
export function prosodiesOf(
  { syllables }: { readonly syllables: readonly TimeRange[] },
  { tones, junctures }: Labelling,
): Prosody[] {
  const isLinkedToNext = (index: number): boolean =>
    !endsRun(syllables, index) && tones[index] !== NO_TONE && tones[index + 1] !== NO_TONE;
  return positionsOf(junctures).map((position, index) => ({
    leftTone: index > 0 && isLinkedToNext(index - 1) ? tones[index - 1] : NO_TONE,
    tone: tones[index],
    rightTone: isLinkedToNext(index) ? tones[index + 1] : NO_TONE,
    position,
  }));
}

/** Each unit's seven factors. */
export function contextsOf(units: readonly Unit[], prosodies: readonly Prosody[]): Context[] {
  return units.map(({ phone, part, syllable }, index) => {
    const { leftPhone, rightPhone } = neighboursOf(units, index);
    const { leftTone, tone, rightTone, position } = prosodies[syllable] ?? PAUSE_PROSODY;
    return { leftPhone, phone, rightPhone, leftTone, tone, rightTone, position, part };
  });
}

export function segmentsOf(
  take: HeardTake,
  units: readonly Unit[],
  prosodies: readonly Prosody[],
): Segment[] {
  const sound = soundOf(take);
  return contextsOf(units, prosodies).map((context, index) =>
    Object.assign(context, framesOf(units[index], sound)),
  );
}

export function utteranceOf(take: HeardTake, focus: Focus, labelling: Labelling): Utterance {
  const sound = soundOf(take);
  const segments = segmentsOf(take, unitsOf(take.speech, focus), prosodiesOf(take.speech, labelling));
  // Labels past the end of a truncated recording have nothing to teach.
  return { sound, segments: segments.filter(({ from }) => from < sound.pitch.length) };
}
