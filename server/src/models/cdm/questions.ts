import { squaredDistance } from '../../base/numbers';
import type { ToneInventory } from '../../languages/language';
import {
  LEFT_PHONE,
  LEFT_TONE,
  NO_TONE,
  PHONE,
  POSITION,
  POSITIONS,
  RIGHT_PHONE,
  RIGHT_TONE,
  TONE,
  toneNumbers,
} from './context';
import type { Question } from './model';

/** Each position; starting a word; ending a word; the same for longer words only; at a phrase's edge. */
const POSITION_CLASSES = [
  ...POSITIONS.map((position) => [position]),
  [1, 2, 6],
  [4, 5, 6],
  [1, 2],
  [4, 5],
  [1, 5],
];

/** How a phone sounds on average, in any units. */
export interface PhoneProfile {
  readonly code: number;
  readonly features: ArrayLike<number>;
}

/** The questions about each factor, by factor. */
export function questionsFor(phones: readonly PhoneProfile[], tones: ToneInventory): Question[][] {
  const toneClasses = [...[NO_TONE, ...toneNumbers(tones.names)].map((tone) => [tone]), ...tones.classes];
  const phoneClasses = clusterPhones(phones);
  const classes: (readonly (readonly number[])[])[] = [];
  for (const factor of [LEFT_PHONE, PHONE, RIGHT_PHONE]) classes[factor] = phoneClasses;
  for (const factor of [LEFT_TONE, TONE, RIGHT_TONE]) classes[factor] = toneClasses;
  classes[POSITION] = POSITION_CLASSES;
  return classes.map((sets, factor) => sets.map((values) => ({ factor, values })));
}

/**
 * Every phone, and every class that Ward's clustering forms on its way to one. As in Kaldi, the classes come from
 * the data, so that any phone set of any language has them.
 */
function clusterPhones(phones: readonly PhoneProfile[]): number[][] {
  const clusters = phones.map(({ code }) => [code]);
  const classes = [...clusters];
  const costs = phones.map((a) => phones.map((b) => squaredDistance(a.features, b.features)));
  let open = [...phones.keys()];
  while (open.length > 2) {
    let [kept, merged] = open;
    for (const a of open) {
      for (const b of open) if (a < b && costs[a][b] < costs[kept][merged]) [kept, merged] = [a, b];
    }
    open = open.filter((cluster) => cluster !== merged);
    const [keptSize, mergedSize] = [clusters[kept].length, clusters[merged].length];
    for (const other of open.filter((cluster) => cluster !== kept)) {
      // The Lance-Williams update.
      const size = clusters[other].length;
      const weighted =
        (keptSize + size) * costs[kept][other] +
        (mergedSize + size) * costs[merged][other] -
        size * costs[kept][merged];
      costs[kept][other] = costs[other][kept] = weighted / (keptSize + mergedSize + size);
    }
    clusters[kept] = [...clusters[kept], ...clusters[merged]];
    classes.push(clusters[kept]);
  }
  return classes;
}
