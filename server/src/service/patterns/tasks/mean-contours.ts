import { groupBy } from '../../../base/collections';
import { UserError } from '../../../base/errors';
import { deviation, mean } from '../../../base/numbers';
import type { TaskContext } from '../../../corpus/jobs';
import { labellingOf, prosodiesOf } from '../../../judges/cdm/contexts';
import { canModel, type HeardTake } from '../../../judges/cdm/sound';
import { finalContourSt, hasClearPitch } from '../../../judges/tone/final-pitch';
import { NO_TONE, POSITION_NAMES } from '../../../models/cdm/context';
import type { Prosody } from '../../../models/cdm/scorer';
import { loadMaterial, type Material } from '../../models/training-set';
import type { Grouping, MeanContour } from '../contours';
import { examplesOf } from '../material';

const STEPS = 10;

export default async function meanContoursTask(
  input: Material & { by: Grouping },
  context: TaskContext,
): Promise<MeanContour[]> {
  const takes = (await loadMaterial(context, input)).filter(canModel);
  const syllables = takes.flatMap((take) => measure(take, input.by));
  if (syllables.length === 0)
    throw new UserError('No toned syllable has F0. A recording or an F0 file is needed.');
  const groups = groupBy(syllables, ({ tone, context }) => `${tone} ${context}`);
  return [...groups.keys()].sort().map((key) => {
    const members = groups.get(key) ?? [];
    const steps = Array.from({ length: STEPS }, (_, step) => members.map(({ contour }) => contour[step]));
    const { tone, context } = members[0];
    const [means, deviations] = [steps.map(mean), steps.map(deviation)];
    return { tone, context, count: members.length, means, deviations, examples: examplesOf(members) };
  });
}

interface Measured {
  readonly take: HeardTake;
  readonly syllable: number;
  readonly tone: number;
  readonly context: string;
  readonly contour: number[];
}

function measure(take: HeardTake, by: Grouping): Measured[] {
  return prosodiesOf(take.speech, labellingOf(take)).flatMap((prosody, syllable) => {
    const { tone } = prosody;
    if (tone === NO_TONE || !hasClearPitch(take, syllable)) return [];
    return [
      {
        take,
        syllable,
        tone,
        context: contextName(prosody, by),
        contour: finalContourSt(take, syllable, STEPS),
      },
    ];
  });
}

function contextName(prosody: Prosody, by: Grouping): string {
  if (by === 'tone') return '';
  if (by === 'position') return `SP${prosody.position} ${POSITION_NAMES[prosody.position - 1]}`;
  return prosody[by] === NO_TONE ? 'pause' : `tone ${prosody[by]}`;
}
