import { mention } from '../../../textgrid/spelling';
import { atLabel, relabel } from '../../item-problem';
import { legiblePhrases, tobiRule, type Tone } from './transcription';

export const downstepWithoutHigh = tobiRule({
  id: 'tobi-downstep-without-high',
  severity: 'warning',
  why: 'In MAE-ToBI, `!H` is a step down from an earlier high tone of the same intermediate phrase. `H+!H*` brings its own.',
  fix: 'Removes the `!`. Unsafe.',
  *check(transcription) {
    if (transcription.dialect !== 'mae-tobi') return;
    for (const phrase of legiblePhrases(transcription)) {
      const first = phrase.flatMap(({ tones }) => tones).find(mayBeHigh);
      if (!first || !/^[^H]*!H/.test(first.text)) continue;
      const { tier, item, text } = first;
      yield {
        ...atLabel(tier, item, `${mention(text)} has no earlier high tone in its phrase to step down from`),
        fixes: () => [relabel(tier, item, tier.labels[item].replace('!', ''))],
      };
    }
  },
});

/** An accent of unknown type may be high. */
function mayBeHigh({ kind, text }: Tone): boolean {
  return kind !== 'note' && (text.includes('H') || (kind === 'accent' && !text.includes('L')));
}
