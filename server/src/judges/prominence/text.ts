import { hashText } from '../../base/random';
import { middleOf } from '../../prosody/draft';
import { isCommonPause } from '../../prosody/labels';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { TierData } from '../../textgrid/grid';
import { itemHolding } from '../../textgrid/items';
import { atSteps, type Column, column, shifted, windowOf } from '../features';
import type { Beat } from './beats';

const SCHWA = /^(?:@|ə|ax|\\sw)$/i;
const HESITATIONS = /^(?:hes|h[eé]sitations?|d[iy]sfluenc(?:y|ies|es?))$/i;
/** A word that was said within so many words is given information. */
const MEMORY_WORDS = 60;

export const CONTEXT_COUNT = 12;

/** The place of each beat in its word, its make-up, and the repetitions around it. */
export function textFeatures({ words }: Speech, beats: readonly Beat[]): Record<string, Column> {
  const texts = words.map(({ text }) => text.toLowerCase());
  const lastSaid = new Map<string, number>();
  const isGiven = texts.map((text, at) => {
    const distance = at - (lastSaid.get(text) ?? -Infinity);
    lastSaid.set(text, at);
    return distance <= MEMORY_WORDS;
  });
  const repeats = (one: number, other: number): Column =>
    column(beats, ({ word }) => texts[word + one] === texts[word + other]);
  const around = (name: string, valueOf: (beat: Beat) => number | boolean): Record<string, Column> =>
    windowOf(name, column(beats, valueOf), [-1, 0, 1]);
  return {
    ...around('isLast', ({ after }) => after === 0),
    ...around('others', ({ before, after }) => before + after),
    ...around('onset', ({ onset }) => onset.length),
    ...around('coda', ({ coda }) => coda.length),
    ...around('schwa', ({ nucleus }) => SCHWA.test(nucleus?.base ?? '')),
    isFirst: column(beats, ({ before }) => before === 0),
    toCome: column(beats, ({ after }) => Math.min(3, after)),
    letters: column(beats, ({ word }) => texts[word].length),
    capital: column(beats, ({ word }) => /^\p{Lu}/u.test(words[word].text)),
    isGiven: column(beats, ({ word }) => isGiven[word]),
    ...atSteps('repeated', [1, 2, -1], (step) => repeats(0, step)),
    nextRepeated: repeats(1, 2),
    ...atSteps('tone', [1, 2, 3, 4, 5], (value) => column(beats, ({ tone }) => tone === value)),
  };
}

/** A tier that marks hesitations tells drawn-out syllables from prominent ones. */
export function hesitationTier({ grid }: Take): TierData | undefined {
  return grid.tiers.find(({ name, kind }) => kind === 'interval' && HESITATIONS.test(name.trim()));
}

/** Whether hesitations are marked at all, and whether each beat and its neighbours are such. Else all 0. */
export function hesitationFeatures(
  take: Take,
  beats: readonly Beat[],
  isRead: boolean,
): Record<string, Column> {
  const tier = isRead ? hesitationTier(take) : undefined;
  const isMarked = column(
    beats,
    (beat) => tier !== undefined && !isCommonPause(tier.labels[itemHolding(tier, middleOf(beat))] ?? ''),
  );
  return {
    hasTier: column(beats, () => tier !== undefined),
    ...atSteps('is', [-2, -1, 0, 1, 2], (step) => shifted(isMarked, step, 0)),
  };
}

/** For each beat, CONTEXT_COUNT hashes of the words and sounds at and around it. */
export function contextsOf(speech: Speech, beats: readonly Beat[]): Uint32Array {
  const texts = speech.words.map(({ text }) => text.toLowerCase());
  const textAt = (word: number): string => texts[word] ?? '';
  const placeOf = (at: number): string => (at in beats ? `${textAt(beats[at].word)} ${beats[at].after}` : '');
  const hashes = new Uint32Array(beats.length * CONTEXT_COUNT);
  beats.forEach(({ word, after, spelling, nucleus, pauseAfterSec }, at) => {
    const contexts = [
      placeOf(at),
      placeOf(at - 1),
      placeOf(at + 1),
      textAt(word - 1),
      textAt(word + 1),
      textAt(word + 2),
      `${textAt(word - 1)} ${textAt(word)}`,
      `${textAt(word)} ${textAt(word + 1)}`,
      `${textAt(word)} ${pauseAfterSec > 0}`,
      textAt(word).slice(-3),
      spelling,
      nucleus?.label ?? '',
    ];
    contexts.forEach((context, kind) => {
      hashes[at * CONTEXT_COUNT + kind] = hashText(context, hashText(`${kind}${after > 0}`));
    });
  });
  return hashes;
}
