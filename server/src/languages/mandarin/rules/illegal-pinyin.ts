import { atLabel, illegalLabel } from '../../../rules/item-problem';
import type { Vocabulary } from '../../../rules/profiles/label-set';
import type { Problem } from '../../../rules/rule';
import type { Tier } from '../../../textgrid/grid';
import { mention } from '../../../textgrid/spelling';

/** A label that a tone digit would make legal is told so. Any other has the `fault`, and gets suggestions. */
export function illegalPinyin(
  tier: Tier,
  item: number,
  vocabulary: Vocabulary,
  toneBearer: 'final' | 'syllable',
  fault: string,
): Problem {
  const label = tier.labels[item];
  return vocabulary.isLegal(label.replace(/\d*$/, '1'))
    ? atLabel(tier, item, `The ${toneBearer} ${mention(label)} needs a tone from 1 to 5`)
    : illegalLabel(tier, item, fault, vocabulary.labels().keys());
}
