// How often the corpus's other files give each tone to a syllable or a morpheme, alone and beside its neighbours.
import * as v from 'valibot';
import { derived } from '../../base/collections';
import { MAX_TONES } from '../../base/config';
import { sum } from '../../base/numbers';
import { hashText } from '../../base/random';
import type { Stored } from '../../base/stored';
import type { ToneText } from '../../languages/lexicon';
import type { Speech } from '../../prosody/speech';
import type { Column } from '../features';

/** Room in an entry for the group and the tone, below the context's 32-bit hash. */
export const [GROUP_STRIDE, KEY_STRIDE] = [MAX_TONES, 2 ** 16];
/** How many syllables' worth of belief a wider context lends to a narrower one. */
const SMOOTHING = 1;

/** Each adds the neighbour at `step` to a wider context. Those are counted from 1, after the unit by itself. */
type Contexts = readonly { readonly name: string; readonly wider: number; readonly step: number }[];

const CONTEXTS: Contexts = [
  { name: 'afterNeighbour', wider: 0, step: -1 },
  { name: 'beforeNeighbour', wider: 0, step: 1 },
  { name: 'betweenNeighbours', wider: 1, step: 1 },
  { name: 'afterTwo', wider: 1, step: -2 },
  { name: 'beforeTwo', wider: 2, step: 2 },
];

/** Ever more letters before a vowel, after it and around it. They match words whose syllables were divided otherwise. */
const LETTER_CONTEXTS: Contexts = [
  ...[0, 1, 2, 3, 4].map((wider) => ({ name: `lettersBefore${wider + 1}`, wider, step: -1 - wider })),
  ...[0, 6, 7, 8, 9].map((wider, at) => ({ name: `lettersAfter${at + 1}`, wider, step: at + 1 })),
  ...[1, -2, 2, -3, 3, -4, 4].map((step, at) => ({
    name: `lettersAround${at + 2}`,
    wider: at === 0 ? 1 : 10 + at,
    step,
  })),
];

/** Kept by group of files, so that any can be left out. */
/** The entries are sorted. Each is a context, a group and a tone in one number. */
export type ToneCounts = Stored<typeof countsSchema>;

export const countsSchema = v.pipe(
  v.object({ entries: v.instance(Float64Array), counts: v.instance(Uint32Array) }),
  v.check(
    ({ entries, counts }) =>
      entries.length === counts.length && entries.every((entry, at) => entry > (entries[at - 1] ?? -1)),
    'The counts of tones are damaged',
  ),
);

export interface ContextKeys {
  readonly contexts: Contexts;
  /** For each syllable, hashes of its unit and then of each context; zeros where it has no such unit. */
  readonly hashes: Uint32Array;
}

/** A language with a dictionary needs no letters. */
export function contextKeys(
  { spellings, morphemes, cues }: ToneText,
  speech: Speech,
): Record<'syllables' | 'morphemes' | 'letters', ContextKeys> {
  const sounds = spellings.map((spelling) => hashText(`${spelling} `));
  const letters: string[] = [];
  const vowels = (cues ? [] : speech.syllables).map(({ initial, final }) => {
    const place = letters.push(...initial.replaceAll(' ', ''));
    letters.push(...final.replaceAll(' ', ''));
    return place;
  });
  return {
    syllables: keysIn(CONTEXTS, spellings, sounds),
    morphemes: keysIn(
      CONTEXTS,
      morphemes,
      morphemes.map((own, index) => (own ? hashText(own, sounds[index]) : undefined)),
    ),
    letters: keysIn(
      LETTER_CONTEXTS,
      letters,
      vowels.map((place) => hashText(`${letters[place]}.`)),
      vowels,
    ),
  };
}

/** @param places Of each syllable among the units, where those are not one for each. */
function keysIn(
  contexts: Contexts,
  units: readonly (string | undefined)[],
  ownHashes: readonly (number | undefined)[],
  places?: readonly number[],
): ContextKeys {
  const hashes = new Uint32Array(ownHashes.length * (contexts.length + 1));
  ownHashes.forEach((own, index) => {
    if (own === undefined) return;
    const first = index * (contexts.length + 1);
    hashes[first] = own;
    contexts.forEach(({ wider, step }, at) => {
      const seed = hashText(step < 0 ? '<' : '>', hashes[first + wider]);
      hashes[first + 1 + at] = hashText(units[(places?.[index] ?? index) + step] ?? '', seed);
    });
  });
  return { contexts, hashes };
}

/** One syllable's. */
export function keysAt({ contexts, hashes }: ContextKeys, index: number): Uint32Array {
  return hashes.subarray(index * (contexts.length + 1), (index + 1) * (contexts.length + 1));
}

/** @param groups For each take of each group, its syllables' tones from 1, and their keys. */
export function countTones(
  groups: readonly (readonly { tones: readonly number[]; keys: ReturnType<typeof contextKeys> }[])[],
): ToneCounts {
  const sets = groups.flatMap((takes, group) =>
    takes.flatMap(({ tones, keys }) => Object.values(keys).map((own) => ({ ...own, tones, group }))),
  );
  const entries = new Float64Array(sum(sets.map(({ hashes }) => hashes.length)));
  let seen = 0;
  for (const { contexts, hashes, tones, group } of sets) {
    for (let at = 0; at < hashes.length; at++) {
      const tone = tones[Math.floor(at / (contexts.length + 1))];
      if (tone > 0 && hashes[at] !== 0)
        entries[seen++] = hashes[at] * KEY_STRIDE + group * GROUP_STRIDE + tone - 1;
    }
  }
  entries.subarray(0, seen).sort();
  const counts = new Uint32Array(seen);
  let last = -1;
  for (let at = 0; at < seen; at++) {
    if (last < 0 || entries[at] !== entries[last]) entries[++last] = entries[at];
    counts[last]++;
  }
  return { entries: entries.slice(0, last + 1), counts: counts.slice(0, last + 1) };
}

export interface CountModel {
  readonly tones: readonly string[];
  readonly counts: ToneCounts;
  /** The group whose tones must not be counted. */
  readonly leftOut: number;
}

/** Hashes are spread evenly, so their first bits say where to look. That spares a search its fetches from memory. */
const BUCKET_BITS = 18;
const bucketOf = (key: number): number => key >>> (32 - BUCKET_BITS);
const bucketStarts = derived((entries: Float64Array): Int32Array => {
  const starts = new Int32Array(2 ** BUCKET_BITS).fill(entries.length);
  for (let at = entries.length - 1; at >= 0; at--) starts[bucketOf(entries[at] / KEY_STRIDE)] = at;
  return starts;
});

/** The count of each tone in a context. @param byTone Is overwritten. */
export function countsAt(
  { tones, counts: { entries, counts }, leftOut }: CountModel,
  key: number,
  byTone = tones.map(() => 0),
): number[] {
  for (let tone = 0; tone < byTone.length; tone++) byTone[tone] = 0;
  const starts = bucketStarts(entries);
  const first = key * KEY_STRIDE;
  for (let at = starts[bucketOf(key)]; at < entries.length; at++) {
    const place = entries[at] - first;
    if (place >= KEY_STRIDE) break;
    if (place < 0) continue;
    // As whole numbers, since the remainder of a double is slow.
    const [group, tone] = [(place / GROUP_STRIDE) | 0, (place | 0) % GROUP_STRIDE];
    if (group !== leftOut && tone < tones.length) byTone[tone] += counts[at];
  }
  return byTone;
}

/**
 * A row for each tone of each syllable: its log share, how telling it is that it never occurs, and the log ratio by
 * which each context changes its share.
 * @param prior Each row's log share before these counts are seen; even shares without it.
 */
export function countFeatures(
  model: CountModel,
  { contexts, hashes }: ContextKeys,
  prior?: Column,
): Record<string, Column> {
  const toneCount = model.tones.length;
  const rowCount = (hashes.length / (contexts.length + 1)) * toneCount;
  const table = new Float32Array((contexts.length + 2) * rowCount).fill(NaN);
  const counts = model.tones.map(() => 0);
  const shares = new Float64Array((contexts.length + 1) * toneCount);
  for (let first = 0, key = 0; first < rowCount; first += toneCount, key += contexts.length + 1) {
    for (let context = 0; context <= contexts.length && hashes[key] !== 0; context++) {
      const total = sum(countsAt(model, hashes[key + context], counts));
      for (let tone = 0, row = first; tone < toneCount; tone++, row++) {
        const before = prior && context === 0 ? Math.exp(prior[row]) : 1 / toneCount;
        const wider = context > 0 ? shares[contexts[context - 1].wider * toneCount + tone] : before;
        const share = (shares[context * toneCount + tone] =
          (counts[tone] + SMOOTHING * wider) / (total + SMOOTHING));
        if (context > 0) table[(context + 1) * rowCount + row] = total > 0 ? Math.log(share / wider) : 0;
        else {
          table[row] = Math.log(share);
          table[rowCount + row] = counts[tone] === 0 ? Math.log(1 + total) : 0;
        }
      }
    }
  }
  const names = ['share', 'unseen', ...contexts.map(({ name }) => name)];
  return Object.fromEntries(
    names.map((name, at) => [name, table.subarray(at * rowCount, (at + 1) * rowCount)]),
  );
}
