import { argMax, mean, sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import type { Take } from '../../prosody/take';
import { type Judge, SOLE_SUBJECT } from '../judge';
import { judgeBoundaries } from './boundaries';
import { explainAway } from './fault';
import { withLengths } from './lengths';
import { candidatesOf, isAudible, locateBySound, type Locator, trainLocator } from './locator';
import { type Norms, trainNorms } from './norms';
import { type Habits, habitsOf, judgePauses } from './pauses';
import { isRecorded } from './window';

interface Panel {
  /** For each fold; undefined where the other folds hold too few phones. */
  readonly models: readonly (FoldModel | undefined)[];
  readonly locator: Locator;
}

interface FoldModel {
  readonly norms: Norms;
  /** Whether the locator had enough sound to learn from without this fold. */
  readonly canListen: boolean;
  readonly habits: Habits;
}

/** About half a minute of speech. */
const FEWEST_PHONES = 300;
/** Each fold gives this many phones to the lengths of the others, and this many boundaries to the summary. */
const SAMPLED = { phones: 20_000, boundaries: 400 };

export const judge: Judge<Panel> = {
  threshold: 0.9,
  subjectsOf: (take) => (phoneCount(take) > 0 ? SOLE_SUBJECT : []),

  train(folds, { cancellation }) {
    const samples = folds.map(sampleOf);
    const others = samples.map((_, fold) => samples.filter((_takes, other) => other !== fold).flat());
    const counts = others.map((takes) => sum(takes.map(phoneCount)));
    const available = Math.max(...counts.filter((_, fold) => folds[fold].length > 0));
    if (available < FEWEST_PHONES) {
      return {
        missing: `${FEWEST_PHONES} phones in other files are needed to judge a file, and there are ${available}`,
      };
    }
    const norms = others.map((takes) => trainNorms(takes.map((take) => take.speech)));
    const models = others.map((takes, fold) => {
      cancellation.check();
      if (counts[fold] < FEWEST_PHONES) return undefined;
      const recorded = takes.filter(isRecorded);
      const canListen = sum(recorded.map(phoneCount)) >= FEWEST_PHONES;
      return { norms: norms[fold], canListen, habits: habitsOf(recorded) };
    });
    const panel = { models, locator: trainLocator(folds, norms, cancellation) };
    return { model: panel, summary: summarise(panel, samples) };
  },

  assess({ models, locator }, take, fold) {
    const model = models[fold];
    if (!model) return [];
    const { norms, canListen, habits } = model;
    const faults = [
      ...judgeBoundaries({ norms, locator: canListen ? locator : undefined, fold }, take),
      ...(isRecorded(take) ? judgePauses(norms, habits, take) : []),
    ];
    return explainAway(withLengths(norms, take, faults), take.speech.phones.length);
  },
};

function phoneCount(take: Take): number {
  return take.speech.phones.reduce((count, { kind }) => count + Number(kind === 'speech'), 0);
}

/** Takes from all over a fold, since it is sorted by path and so by speaker. */
function sampleOf(takes: readonly Take[]): Take[] {
  const step = Math.ceil(sum(takes.map(phoneCount)) / SAMPLED.phones);
  return takes.filter((_, index) => index % step === 0);
}

function summarise({ models, locator }: Panel, folds: readonly (readonly Take[])[]): string {
  const agreements = folds.flatMap((takes, fold) => {
    const model = models[fold];
    if (!model?.canListen) return [];
    const boundaries = takes.flatMap((take) =>
      candidatesOf(take).flatMap((at) => (isAudible(take, at) ? { take, at } : [])),
    );
    const step = Math.ceil(boundaries.length / SAMPLED.boundaries);
    return boundaries
      .filter((_, index) => index % step === 0)
      .map(({ take, at }) => argMax(locateBySound(locator, fold, model.norms, take, at)) - at.written)
      .map((frames) => Number(Math.abs(frames) <= 2));
  });
  if (agreements.length === 0) return 'from the lengths of phones alone';
  const sample = countOf(agreements.length, 'boundary', 'boundaries');
  return `within 20 ms of ${Math.round(100 * mean(agreements))}% of a sample of ${sample}`;
}
