import type { Cancellation } from '../../base/cancel';
import { sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { breakLevel } from '../../prosody/labels';
import type { Take } from '../../prosody/take';
import type { Folds, NotEnoughEvidence } from '../judge';
import type { Jury } from './jury';
import { givenLabels } from './levels';
import { dealt, labelledParts } from './pieces';
import { trainJuries } from './train';

export const MIN_JUNCTURES = 200;
const MIN_BREAKS = 20;

/** The k-th jury knows nothing of the k-th fold. */
export function trainPanel(allFolds: Folds, cancellation: Cancellation): Jury[] | NotEnoughEvidence {
  const folds = allFolds.map((takes) => takes.flatMap(labelledParts));
  const othersOf = (fold: number): Take[] => folds.toSpliced(fold, 1).flat();
  const lack = lackOf(
    folds.map((_takes, fold) => othersOf(fold)),
    ' outside each file that is judged',
  );
  if (lack) return lack;
  const sizes = folds.map(syllableCount);
  if (4 * Math.min(...sizes) >= Math.max(...sizes))
    return trainJuries(
      folds,
      folds.map((_takes, fold) => [fold]),
      cancellation,
    );
  // A few long recordings make uneven folds, so each jury makes groups of its own.
  return folds.map((_takes, fold) => trainJuries(dealt(othersOf(fold)), [[]], cancellation)[0]);
}

/** A jury for files that are not among the takes. */
export function trainJury(takes: readonly Take[], cancellation: Cancellation): Jury | NotEnoughEvidence {
  const parts = takes.flatMap(labelledParts);
  return lackOf([parts], '') ?? trainJuries(dealt(parts), [[]], cancellation)[0];
}

function syllableCount(takes: readonly Take[]): number {
  return sum(takes.map(({ speech }) => speech.syllables.length));
}

/** What the poorest of some training sets lacks. */
function lackOf(sets: readonly (readonly Take[])[], where: string): NotEnoughEvidence | undefined {
  const syllables = Math.min(...sets.map(syllableCount));
  if (syllables < MIN_JUNCTURES)
    return {
      missing: `${countOf(MIN_JUNCTURES, 'syllable')} with break labels are needed${where}, and there are ${syllables}`,
    };
  const innerBreaks = (take: Take): number =>
    givenLabels(take)
      .slice(0, -1)
      .filter((label) => breakLevel(label) > 0).length;
  const breaks = Math.min(...sets.map((takes) => sum(takes.map(innerBreaks))));
  if (breaks >= MIN_BREAKS) return undefined;
  return {
    missing: `${countOf(MIN_BREAKS, 'break')} inside utterances are needed${where}, and there are ${breaks}`,
  };
}
