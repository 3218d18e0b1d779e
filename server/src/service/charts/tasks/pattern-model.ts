import { groupBy } from '../../../base/collections';
import type { TaskContext } from '../../../corpus/jobs';
import { labellingOf, prosodiesOf } from '../../../judges/cdm/contexts';
import { PATTERN_RECIPE } from '../../../judges/cdm/recipes';
import { canModel } from '../../../judges/cdm/sound';
import { trainCdm } from '../../../judges/cdm/train';
import { required } from '../../../judges/judge';
import type { CdmModel } from '../../../models/cdm/model';
import type { Voice } from '../../../prosody/take';
import { loadMaterial, type Material } from '../../models/training-set';
import { type Example, examplesOf } from '../examples';

export interface PatternModel {
  readonly model: CdmModel;
  readonly language: string;
  /** That of the speaker with the most files. */
  readonly voice: Voice;
  readonly examples: { readonly tone: number; readonly position: number; readonly examples: Example[] }[];
}

/** Trains a model of pitch on the whole corpus, to be looked into. */
export default async function patternModelTask(
  input: Material & { focus: 'tone' | 'position' },
  context: TaskContext,
): Promise<PatternModel> {
  const takes = (await loadMaterial(context, input)).filter(canModel);
  const model = required(trainCdm(takes, input.focus, context.cancellation, { recipe: PATTERN_RECIPE }));
  const speakers = [...groupBy(takes, ({ speaker }) => speaker).values()].sort((a, b) => b.length - a.length);
  const syllables = takes.flatMap((take) =>
    prosodiesOf(take.speech, labellingOf(take, model.tones)).map(({ tone, position }, syllable) => ({
      take,
      syllable,
      tone,
      position,
    })),
  );
  const groups = [...groupBy(syllables, ({ tone, position }) => `${tone} ${position}`).values()];
  return {
    model,
    language: input.family,
    voice: speakers[0][0].voice,
    examples: groups.map((members) => ({
      tone: members[0].tone,
      position: members[0].position,
      examples: examplesOf(members),
    })),
  };
}
