import { countOf } from '../../../base/units';
import type { Tier } from '../../../textgrid/grid';
import { mention } from '../../../textgrid/spelling';
import { atLabel, atName, unsafeFix } from '../../item-problem';
import type { Fix } from '../../rule';
import { isBoundaryTone, isPhraseAccent, tobiRule, type Juncture } from './transcription';

/** With more words than this unmarked and no 0 or 1 anywhere, the labeller left them out on purpose. */
const MOST_OVERSIGHTS = 3;

export const breakMissing = tobiRule({
  id: 'tobi-break-missing',
  severity: 'warning',
  why: 'In MAE-ToBI every word ends in a break index, fragments and filled pauses included; there is no default. Words after the last tone and break are taken as not yet labelled.',
  fix: 'Adds the index that the tones imply. Unsafe.',
  *check({ dialect, breaks, words, junctures }) {
    if (dialect !== 'mae-tobi' || !breaks || !words) return;
    const last = junctures.findLastIndex((juncture) => juncture.breaks.length + juncture.tones.length > 0);
    const unmarked = junctures.slice(0, last + 1).filter((juncture) => juncture.breaks.length === 0);
    if (unmarked.length > MOST_OVERSIGHTS && !breaks.labels.some((label) => /^\s*[01]/.test(label))) {
      const message = `Only phrase ends are marked: ${countOf(unmarked.length, 'word')} have no break index`;
      yield { ...atName(breaks, message), severity: 'info' };
      return;
    }
    for (const juncture of unmarked) {
      if (juncture.word === undefined) continue;
      yield {
        ...atLabel(words, juncture.word, `No break index follows ${mention(words.labels[juncture.word])}`),
        fixes: () => (breaks.kind === 'point' ? [addBreak(breaks, juncture)] : []),
      };
    }
  },
});

function addBreak(breaks: Tier, { time, tones }: Juncture): Fix {
  const label = tones.some(isBoundaryTone) ? '4' : tones.some(isPhraseAccent) ? '3' : '1';
  return unsafeFix(`Add break ${label}`, {
    kind: 'insertItem',
    tier: breaks.index,
    start: time,
    end: time,
    label,
  });
}
