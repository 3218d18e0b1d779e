import type { Cancellation } from '../../base/cancel';
import { sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import type { CdmModel, Focus } from '../../models/cdm/model';
import { type Recipe, trainModels } from '../../models/cdm/train';
import type { Take } from '../../prosody/take';
import type { NotEnoughEvidence } from '../judge';
import { type Labelling, labellingOf, toneInventoryOf, utteranceOf } from './contexts';
import { recipeFor } from './recipes';
import { canModel, type HeardTake, soundOf } from './sound';

/** About half a minute of speech. */
const MIN_SEGMENTS = 200;

interface CdmOptions {
  /** What to do otherwise than the focus's own recipe says. */
  readonly recipe?: Partial<Recipe>;
  /** The tones and junctures to train on, in place of the take's own. */
  readonly labelling?: (take: Take, toneNames: readonly string[]) => Labelling;
}

/** Takes without F0 are left out. */
export function trainCdm(
  takes: readonly Take[],
  focus: Focus,
  cancellation: Cancellation,
  options: CdmOptions = {},
): CdmModel | NotEnoughEvidence {
  const models = trainOnGroups([takes], [[0]], focus, cancellation, options);
  return 'missing' in models ? models : models[0];
}

/** The k-th model is trained on every fold but the k-th. */
export function trainCdmFolds(
  folds: readonly (readonly Take[])[],
  focus: Focus,
  cancellation: Cancellation,
  options: CdmOptions = {},
): CdmModel[] | NotEnoughEvidence {
  const others = folds.map((_fold, left) => [...folds.keys()].filter((fold) => fold !== left));
  return trainOnGroups(folds, others, focus, cancellation, options);
}

/** @param choices For each model, the groups that it is trained on. */
function trainOnGroups(
  groups: readonly (readonly Take[])[],
  choices: readonly (readonly number[])[],
  focus: Focus,
  cancellation: Cancellation,
  { recipe: changes, labelling = labellingOf }: CdmOptions,
): CdmModel[] | NotEnoughEvidence {
  const tones = changes?.tones ?? toneInventoryOf(groups.flat());
  const heard = groups.map((takes) => takes.filter(canModel));
  const usesSpectrum = changes?.weights?.spectrum !== 0 && mostHaveSpectrum(heard.flat());
  const members = heard.flatMap((takes, group) =>
    takes
      .filter((take) => !usesSpectrum || soundOf(take).cepstra)
      .map((take) => ({ group, utterance: utteranceOf(take, focus, labelling(take, tones.names)) })),
  );
  const utterances = members.map(({ utterance }) => utterance);
  const subsets = choices.map((chosen) =>
    [...members.keys()].filter((at) => chosen.includes(members[at].group)),
  );

  const segmentCount = Math.min(
    ...subsets.map((subset) => sum(subset.map((at) => utterances[at].segments.length))),
  );
  if (segmentCount < MIN_SEGMENTS) {
    const where = choices.length > 1 ? ' outside each file that is judged' : '';
    return {
      missing: `${countOf(MIN_SEGMENTS, 'phone')} with a recording or an F0 file are needed${where}, and there are ${segmentCount}`,
    };
  }
  const recipe = { ...recipeFor(focus, segmentCount), ...changes };
  const weights = usesSpectrum ? recipe.weights : { ...recipe.weights, spectrum: 0 };
  return trainModels(utterances, subsets, { ...recipe, tones, weights }, cancellation);
}

/** If so, the few takes with only an F0 file are left out of training. If not, the model has no spectrum. */
function mostHaveSpectrum(takes: readonly HeardTake[]): boolean {
  return 2 * takes.filter((take) => soundOf(take).cepstra).length > takes.length;
}
