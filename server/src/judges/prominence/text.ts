import { hashText } from '../../base/random';
import type { Speech } from '../../prosody/speech';
import { beatsOf } from './beats';
import { type Column, column, shifted } from './columns';

const SCHWA = /^(?:@|ə|ax|\\sw)$/i;
/** A word that was said within so many words is given information. */
const MEMORY_WORDS = 60;

export const CONTEXT_COUNT = 12;

/** The place of each beat in its word, its make-up, and the repetitions around it. */
export function textColumns(speech: Speech): Column[] {
  const beats = beatsOf(speech);
  const { words } = speech;
  const texts = words.map(({ text }) => text.toLowerCase());
  const lastSaid = new Map<string, number>();
  const isGiven = texts.map((text, at) => {
    const distance = at - (lastSaid.get(text) ?? -Infinity);
    lastSaid.set(text, at);
    return distance <= MEMORY_WORDS;
  });
  const repeats = (one: number, other: number): Column =>
    column(beats, ({ word }) => texts[word + one] === texts[word + other]);
  return [
    ...[
      column(beats, ({ after }) => after === 0),
      column(beats, ({ before, after }) => before + after),
      column(beats, ({ onset }) => onset.length),
      column(beats, ({ coda }) => coda.length),
      column(beats, ({ nucleus }) => SCHWA.test(nucleus?.base ?? '')),
    ].flatMap((values) => [-1, 0, 1].map((step) => shifted(values, step))),
    column(beats, ({ before }) => before === 0),
    column(beats, ({ after }) => Math.min(3, after)),
    column(beats, ({ word }) => texts[word].length),
    column(beats, ({ word }) => /^\p{Lu}/u.test(words[word].text)),
    column(beats, ({ word }) => isGiven[word]),
    repeats(0, 1),
    repeats(0, 2),
    repeats(0, -1),
    repeats(1, 2),
    ...[1, 2, 3, 4, 5].map((value) => column(beats, ({ tone }) => tone === value)),
  ];
}

/** For each beat, CONTEXT_COUNT hashes of the words and sounds at and around it. */
export function contextsOf(speech: Speech): Uint32Array {
  const beats = beatsOf(speech);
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
