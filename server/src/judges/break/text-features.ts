// The sequence model's hashed features: what the text, pauses, punctuation and durations say of each juncture.
import { clamp } from '../../base/numbers';
import { hashText } from '../../base/random';
import { FeatureRows, mix } from '../../models/classifiers/hashing';
import { LONG_SEGMENT } from '../../models/classifiers/segment-lattice';
import type { Speech } from '../../prosody/speech';
import type { LexicalWord, Text } from './text';

export const PLACE_WIDTH = 57;
export const SEGMENT_WIDTH = 10;

const PAUSE_STEPS_SEC = [0.02, 0.05, 0.08, 0.11, 0.14, 0.18, 0.25, 0.4, 0.8];
const FAR_SYLLABLES = 12;
const [PUNCTUATION, PAUSE, END] = [1, 2, 4];

export interface HashedFeatures {
  readonly places: Int32Array;
  readonly segments: Int32Array;
}

export function hashedFeatures(speech: Speech, text: Text, lengthening: readonly number[]): HashedFeatures {
  const context = new Context(speech, text, lengthening);
  const count = speech.syllables.length;
  const places = new FeatureRows(count, PLACE_WIDTH);
  const segments = new FeatureRows(count * LONG_SEGMENT, SEGMENT_WIDTH);
  for (let index = 0; index < count; index++) {
    places.startRow(index);
    addStops(places, context, index);
    if (index < count - 1) {
      addSyllables(places, context, index);
      addWords(places, context, index);
      addLengths(places, context, index);
    }
    addSegments(segments, context, index);
  }
  return { places: places.hashes, segments: segments.hashes };
}

/** Hashes and counts for each syllable. Beyond either end, a lookup gives undefined, which counts as 0. */
class Context {
  readonly written: number[];
  readonly spoken: number[];
  readonly tones: number[];
  readonly punctuation: number[];
  readonly pauses: number[];
  readonly lengths: number[];
  /** 1 where a word ends, 0 inside one, and 2 where no words are known. */
  readonly edges: number[];
  /** Which of PUNCTUATION and PAUSE follow, or END. */
  readonly stops: number[];
  /** How many syllables lie between the juncture and the stop before it, and the one after it. */
  readonly sinceStop: Int32Array;
  readonly untilStop: Int32Array;

  constructor(
    { syllables }: Speech,
    readonly text: Text,
    lengthening: readonly number[],
  ) {
    const last = syllables.length - 1;
    this.tones = syllables.map(({ tone }) => tone?.value ?? 0);
    this.spoken = syllables.map(({ initial, final }, index) =>
      mix(hashText(final, hashText(initial)), this.tones[index]),
    );
    this.written = text.characters.map((own, index) => (own ? hashText(own) | 0 : this.spoken[index]));
    this.punctuation = syllables.map(({ punctuation }) => (punctuation ? hashText(punctuation) | 0 : 0));
    this.pauses = syllables.map(({ pauseAfterSec }, index) =>
      index === last ? -1 : PAUSE_STEPS_SEC.findLastIndex((step) => pauseAfterSec >= step) + 1,
    );
    this.lengths = lengthening.map((excess) => Math.round(clamp(8 * excess, -4, 4)) | 0);
    this.edges = text.words.map(({ to }, index) => (text.hasWords ? Number(to === index + 1) : 2));
    this.stops = this.pauses.map((pause, index) =>
      index === last ? END : (pause > 0 ? PAUSE : 0) + (this.punctuation[index] ? PUNCTUATION : 0),
    );
    this.sinceStop = new Int32Array(last + 1);
    this.untilStop = new Int32Array(last + 1);
    for (let index = 0; index <= last; index++) {
      const before = index === 0 || this.stops[index - 1] ? 0 : this.sinceStop[index - 1];
      this.sinceStop[index] = Math.min(FAR_SYLLABLES, before + 1);
    }
    for (let index = last - 1; index >= 0; index--) {
      const after = this.stops[index + 1] ? 0 : this.untilStop[index + 1];
      this.untilStop[index] = Math.min(FAR_SYLLABLES, after + 1);
    }
  }

  /** How common the dictionary's two-syllable word from a syllable is; 0 if there is none. */
  pairRank(from: number): number {
    return Math.round((this.text.candidates?.[from]?.[1]?.logProbability ?? 0) / 3) | 0;
  }
}

function addStops(row: FeatureRows, { stops, pauses, punctuation }: Context, index: number): void {
  row.add(stops[index]);
  row.add(pauses[index], Number(punctuation[index] !== 0));
  row.add(punctuation[index], Math.sign(pauses[index]));
}

function addSyllables(row: FeatureRows, context: Context, index: number): void {
  const { written, spoken, tones, sinceStop, untilStop } = context;
  const [farLeft, left, right, farRight] = [
    written[index - 1],
    written[index],
    written[index + 1],
    written[index + 2],
  ];
  const [edge, stop] = [context.edges[index], context.stops[index]];
  row.add(edge, stop);
  row.add(sinceStop[index], stop);
  row.add(untilStop[index], stop);
  row.add(sinceStop[index], untilStop[index], edge);
  row.add(left);
  row.add(right);
  row.add(farLeft);
  row.add(farRight);
  row.add(written[index - 2]);
  row.add(written[index + 3]);
  row.add(left, right);
  row.add(farLeft, left);
  row.add(right, farRight);
  row.add(farLeft, left, right);
  row.add(left, right, farRight);
  row.add(farLeft, right);
  row.add(left, farRight);
  row.add(left, Math.min(4, sinceStop[index]));
  row.add(right, Math.min(4, untilStop[index]));
  row.add(spoken[index]);
  row.add(spoken[index + 1]);
  row.add(spoken[index], spoken[index + 1]);
  row.add(tones[index - 1], tones[index], tones[index + 1], edge);
  row.add(tones[index], tones[index + 1], tones[index + 2], edge);
}

function sizeOf(word: LexicalWord | undefined): number {
  return word ? Math.min(5, word.to - word.from) : 0;
}

function addWords(row: FeatureRows, context: Context, index: number): void {
  const { words, edgeLogOdds, candidates } = context.text;
  const [word, next, edge] = [words[index], words[index + 1], context.edges[index]];
  const [before, after]: (LexicalWord | undefined)[] = [words[word.from - 1], words[next.to]];
  const shape = mix(mix(edge, sizeOf(word)), edge ? sizeOf(next) : index - word.from);
  row.add(word.hash, word.to - index);
  row.add(next.hash, next.from - index);
  row.add(edge, word.hash, next.hash);
  row.add(shape);
  row.add(shape, sizeOf(before), sizeOf(after));
  row.add(shape, context.written[index]);
  row.add(shape, context.written[index + 1]);
  row.add(edge, word.hash, sizeOf(before));
  row.add(edge, next.hash, sizeOf(after));
  row.add(edge, before?.hash, sizeOf(word));
  row.add(edge, after?.hash, sizeOf(next));
  row.add(shape, Math.round((edgeLogOdds?.[index] ?? 0) / 2) | 0);
  row.add(shape, word.tag);
  row.add(shape, next.tag);
  row.add(shape, word.family, next.family);
  row.add(edge, word.tag, next.tag);
  row.add(edge, before?.family, word.family, next.family);
  row.add(edge, word.family, next.family, after?.family);
  row.add(edge, word.hash, next.family);
  row.add(edge, word.family, next.hash);
  row.add(edge, word.hash, before?.family);
  row.add(edge, after?.family, next.hash);
  row.add(edge, context.pairRank(index - 1), context.pairRank(index), context.pairRank(index + 1));
  row.add(shape, candidates?.[index][0]?.tag, candidates?.[index + 1][0]?.tag);
}

function addLengths(row: FeatureRows, { lengths, stops, edges, tones }: Context, index: number): void {
  const [length, next, isStop] = [lengths[index], lengths[index + 1], Math.sign(stops[index])];
  row.add(length, stops[index], edges[index]);
  row.add(next, stops[index], edges[index]);
  row.add(length, next, isStop);
  row.add(length, lengths[index - 1], isStop);
  row.add(length, tones[index], isStop);
  row.add(next, lengths[index + 2], Math.sign(stops[index + 1]));
}

/** The candidate prosodic words that end at a syllable. */
function addSegments(rows: FeatureRows, { written, stops, edges, text }: Context, last: number): void {
  const familyAt = (index: number): number | undefined => text.words[index]?.family;
  let [characters, cuts] = [0, 3 + edges[last]];
  for (let size = 1; size <= Math.min(LONG_SEGMENT, last + 1); size++) {
    const first = last - size + 1;
    characters = mix(characters, written[first]);
    cuts = 3 * cuts + (edges[first - 1] ?? 1);
    rows.startRow(last * LONG_SEGMENT + size - 1);
    rows.add(size);
    if (size === LONG_SEGMENT) continue;
    rows.add(size, Number(first === 0 || stops[first - 1] > 0), Number(stops[last] > 0));
    rows.add(cuts);
    rows.add(cuts, familyAt(first), familyAt(last));
    // Longer prosodic words are too rare to be known by their characters.
    if (size > 4) continue;
    rows.add(cuts, familyAt(first - 1), familyAt(first));
    rows.add(cuts, familyAt(last), familyAt(last + 1));
    rows.add(characters);
    rows.add(cuts, written[first]);
    rows.add(cuts, written[last]);
    rows.add(size, written[last], written[last + 1]);
  }
}
