// What a context-dependent model of the phones makes of a tier, whose labels it takes for their syllables' tones.
import type { Cancellation } from '../../base/cancel';
import { getOrAdd, groupBy } from '../../base/collections';
import { addScaled, softmax } from '../../base/numbers';
import { ON_EDGE_SEC } from '../../base/tolerances';
import { overlapping, type TimeRange } from '../../base/units';
import { NO_TONE } from '../../models/cdm/context';
import type { CdmModel } from '../../models/cdm/model';
import { type Prosody, Scorer } from '../../models/cdm/scorer';
import type { Take } from '../../prosody/take';
import { type Labelling, pauseJunctures, prosodiesOf, segmentsOf } from '../cdm/contexts';
import { QUICK_TONE_RECIPE } from '../cdm/recipes';
import { canModel, soundOf } from '../cdm/sound';
import { trainCdmFolds } from '../cdm/train';
import { unitsOf } from '../cdm/units';
import { sampleTakes } from '../cross-fitting';

/** A labelled place, with its class or -1. */
type Marked = TimeRange & { readonly given: number };

/** From each group. */
const MOST_SYLLABLES = 600;
/** What is left of a log-likelihood when its frames and streams are no longer taken for independent. */
const ACOUSTIC_SCALE = 0.1;
/** Keeps one confident model from overruling all else. */
const LEAST_PROBABILITY = 1e-3;
/** Stands for each class in turn. */
const OPEN = -1;

/** For each group, a model that never heard it; none without enough phones. */
export function trainLabelCdms(
  groups: readonly (readonly { take: Take; observations: readonly Marked[] }[])[],
  labels: readonly string[],
  cancellation: Cancellation,
): CdmModel[] {
  const marks = new Map(groups.flat().map(({ take, observations }) => [take, observations]));
  const sample = groups.map((own) =>
    sampleTakes(
      own.map(({ take }) => take).filter(({ speech }) => speech.phones.length > 0),
      MOST_SYLLABLES,
    ),
  );
  const models = trainCdmFolds(sample, 'tone', cancellation, {
    labelling: (take) => labellingOf(take, marks.get(take) ?? [], labels.length),
    recipe: { ...QUICK_TONE_RECIPE, tones: { names: [...labels, ''], classes: [] } },
  });
  return 'missing' in models ? [] : models;
}

/**
 * For each place that has phones, each class's log probability by the sound of its syllables and of the one on each
 * side. The other places keep their labels, and its own is not read.
 */
export function cdmScores(model: CdmModel, take: Take, places: readonly Marked[]): (number[] | undefined)[] {
  if (!canModel(take) || take.speech.phones.length === 0) return [];
  const [classCount, scorer, sound] = [model.tones.length - 1, Scorer.of(model), soundOf(take)];
  const { owners, ...labelling } = labellingOf(take, places, classCount);
  const units = unitsOf(take.speech, model.focus);
  const segments = segmentsOf(take, units, []);
  const bySyllable = groupBy(units.keys(), (unit) => units[unit].syllable);
  const totals: Float64Array[] = [];
  prosodiesOf(take.speech, labelling).forEach(({ leftTone, tone, rightTone, position }, syllable) => {
    const tones = [leftTone, tone, rightTone];
    const near = tones.map((own, at) => (own === NO_TONE ? undefined : owners[syllable + at - 1]));
    for (const place of new Set(near)) {
      if (place === undefined) continue;
      const open = tones.map((own, at) => (near[at] === place ? OPEN : own));
      const prosodies = candidatesOf(classCount, open, position);
      const total = (totals[place] ??= new Float64Array(classCount));
      for (const unit of bySyllable.get(syllable) ?? [])
        addScaled(total, scorer.scoreAlternatives(sound, segments[unit], prosodies), ACOUSTIC_SCALE);
    }
  });
  return totals.map((total) => softmax([...total]).map((share) => Math.log(share + LEAST_PROBABILITY)));
}

/** A syllable has the class of the first place that covers it. One more tone is for all the other syllables. */
function labellingOf(
  { speech }: Take,
  places: readonly Marked[],
  classCount: number,
): Labelling & { owners: (number | undefined)[] } {
  const syllables = speech.syllables.map(({ start, end }, index) => ({ start, end, index }));
  const owners: (number | undefined)[] = syllables.map(() => undefined);
  places.forEach(({ start, end }, place) => {
    // A point on an edge goes with the syllable before it.
    const reached = overlapping(syllables, { start: start - ON_EDGE_SEC, end: end + ON_EDGE_SEC });
    const covered = reached.filter(
      (own) =>
        2 * (Math.min(end, own.end) - Math.max(start, own.start)) >
        Math.min(end - start, own.end - own.start),
    );
    for (const { index } of start < end ? covered : reached.slice(0, 1)) owners[index] ??= place;
  });
  const tones = owners.map((place) => (place !== undefined && places[place].given + 1) || classCount + 1);
  return { owners, tones, junctures: pauseJunctures(speech) };
}

/** The scorer remembers how its trees divide a list, so syllables share them. */
const candidateLists = new Map<string, Prosody[]>();

function candidatesOf(classCount: number, tones: readonly number[], position: number): Prosody[] {
  return getOrAdd(candidateLists, `${classCount} ${tones.join()} ${position}`, () =>
    Array.from({ length: classCount }, (_, label) => {
      const [leftTone, tone, rightTone] = tones.map((own) => (own === OPEN ? label + 1 : own));
      return { leftTone, tone, rightTone, position };
    }),
  );
}
