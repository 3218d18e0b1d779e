import { groupBy } from '../../../base/collections';
import { UserError } from '../../../base/errors';
import { type Spread, spreadOf } from '../../../charts/spread';
import type { TaskContext } from '../../../corpus/jobs';
import { labellingOf, prosodiesOf, toneInventoryOf } from '../../../judges/cdm/contexts';
import { canModel, type HeardTake } from '../../../judges/cdm/sound';
import { finalContourSt, hasClearPitch } from '../../../judges/tone/final-pitch';
import { NO_TONE, POSITION_NAMES } from '../../../models/cdm/context';
import type { Prosody } from '../../../models/cdm/scorer';
import { loadMaterial, type Material } from '../../models/training-set';
import { type Example, examplesOf } from '../examples';

const STEPS = 10;

export type ToneFactor = 'tone' | 'speaker' | 'position' | 'before' | 'after';

/** Its steps are even over the final. */
export interface MeanContour extends Spread {
  readonly tone: string;
  /** The speaker, the position or the neighbouring tone; empty when the means are by tone alone. */
  readonly context: string;
  readonly examples: Example[];
}

export default async function meanContoursTask(
  input: Material & { by: ToneFactor },
  context: TaskContext,
): Promise<MeanContour[]> {
  const takes = (await loadMaterial(context, input)).filter(canModel);
  const { names } = toneInventoryOf(takes);
  const syllables = takes.flatMap((take) => measure(take, names, input.by));
  if (syllables.length === 0)
    throw new UserError('No toned syllable has F0. A recording or an F0 file is needed.');
  const groups = groupBy(syllables, ({ tone, context }) => `${tone} ${context}`);
  return [...groups.keys()].sort().map((key) => {
    const members = groups.get(key) ?? [];
    const { tone, context } = members[0];
    const spread = spreadOf(members.map(({ contour }) => contour));
    return { tone, context, ...spread, examples: examplesOf(members) };
  });
}

interface Measured {
  readonly take: HeardTake;
  readonly syllable: number;
  readonly tone: string;
  readonly context: string;
  readonly contour: number[];
}

function measure(take: HeardTake, toneNames: readonly string[], by: ToneFactor): Measured[] {
  return prosodiesOf(take.speech, labellingOf(take, toneNames)).flatMap((prosody, syllable) => {
    if (prosody.tone === NO_TONE || !hasClearPitch(take, syllable)) return [];
    return {
      take,
      syllable,
      tone: toneNames[prosody.tone - 1],
      context: by === 'speaker' ? take.speaker : contextName(prosody, toneNames, by),
      contour: finalContourSt(take, syllable, STEPS),
    };
  });
}

function contextName(
  prosody: Prosody,
  toneNames: readonly string[],
  by: Exclude<ToneFactor, 'speaker'>,
): string {
  if (by === 'tone') return '';
  if (by === 'position') return `SP${prosody.position} ${POSITION_NAMES[prosody.position - 1]}`;
  const tone = by === 'before' ? prosody.leftTone : prosody.rightTone;
  return tone === NO_TONE ? 'pause' : `tone ${toneNames[tone - 1]}`;
}
