import { byFrequency, groupBy } from '../../base/collections';
import { mean } from '../../base/numbers';
import { stToHz } from '../../base/units';
import { association } from '../../models/map/association';
import { cluster } from '../../models/map/clusters';

/** One clustered contour. */
interface Spoken {
  readonly id: number;
  readonly speaker: string;
  /** The mean F0 of its voice. */
  readonly voiceSt: number;
}

/** Speakers have favourite tunes, which explain less than this. */
const TELLING_ASSOCIATION = 0.3;
/** Men's and women's voices lie about ten semitones apart. */
const LEAST_REGISTER_GAP_ST = 5;
/** A cluster is one speaker's when they have this share of it, though no more than `mostOverall` of all contours. */
const OWNED = { leastShare: 0.8, mostOverall: 0.4, fewestContours: 10 };

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Where clusters show who speaks, and not how. */
export function cautionsOn(spoken: readonly Spoken[]): string[] {
  const bySpeaker = association(
    spoken.map(({ id }) => id),
    spoken.map(({ speaker }) => speaker),
  );
  const ofSpeakers =
    bySpeaker >= TELLING_ASSOCIATION
      ? [
          `The clusters follow the speaker (association ${bySpeaker.toFixed(2)} of 1), so they may not be kinds of melody.`,
        ]
      : ownedClusters(spoken);
  return [...ofSpeakers, ...ofRegisters(spoken.filter(({ voiceSt }) => Number.isFinite(voiceSt)))];
}

function ownedClusters(spoken: readonly Spoken[]): string[] {
  return [...groupBy(spoken, ({ id }) => id)].flatMap(([id, members]) => {
    const [main] = byFrequency(members.map(({ speaker }) => speaker));
    const [share, overall] = [members, spoken].map((some) =>
      mean(some.map(({ speaker }) => Number(speaker === main))),
    );
    if (members.length < OWNED.fewestContours || share < OWNED.leastShare || overall > OWNED.mostOverall)
      return [];
    return `${percent(share)} of cluster ${id} is by the speaker ${main}, who has ${percent(overall)} of all contours.`;
  });
}

/** No file says who is a woman or a man, so the voices are parted into high and low. */
function ofRegisters(spoken: readonly Spoken[]): string[] {
  const registers = cluster(
    spoken.map(({ voiceSt }) => Float32Array.of(voiceSt)),
    2,
  );
  const [low, high] = [0, 1]
    .map((register) =>
      mean(spoken.filter((_, at) => registers[at] === register).map(({ voiceSt }) => voiceSt)),
    )
    .sort((a, b) => a - b);
  const strength = association(
    spoken.map(({ id }) => id),
    registers,
  );
  if (!(high - low >= LEAST_REGISTER_GAP_ST) || strength < TELLING_ASSOCIATION) return [];
  const [lowHz, highHz] = [low, high].map((st) => Math.round(stToHz(st)));
  return [
    `The clusters part voices of about ${lowHz} Hz from those of about ${highHz} Hz (association ${strength.toFixed(2)} of 1), so they may only show the speakers' sex.`,
  ];
}
