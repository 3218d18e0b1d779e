import { mention } from '../../../textgrid/spelling';
import { atLabel, relabel } from '../../item-problem';
import { breakLevel, isBoundaryTone, isPhraseAccent, tobiRule } from './transcription';

export const toneWithoutBreak = tobiRule({
  id: 'tobi-tone-without-break',
  severity: 'warning',
  why: 'A boundary tone implies break 4, and a phrase accent alone break 3. Break 2 is exempt, as it exists to record such a mismatch, and so are tones marked as doubtful.',
  fix: 'Changes the break index to the one that the tone implies. Unsafe.',
  *check(transcription) {
    const { breaks, tones, words, junctures, dialect } = transcription;
    if (!breaks || !tones) return;
    for (const juncture of junctures) {
      const sure = juncture.tones.filter((tone) => !tone.isDoubtful);
      const tone = sure.find(isBoundaryTone) ?? sure.find(isPhraseAccent);
      if (!tone) continue;
      const implied = isBoundaryTone(tone) ? 4 : 3;
      const implies = `${mention(tones.labels[tone.item])} implies break ${implied}`;
      // GToBI leaves ordinary word ends unmarked; in MAE-ToBI the missing index is the fault.
      if (dialect === 'gtobi' && juncture.breaks.length === 0) {
        yield atLabel(tones, tone.item, `${implies}, but none is marked`);
      }
      const level = breakLevel(transcription, juncture);
      if (level === undefined) continue;
      const [breakItem] = juncture.breaks;
      if (!words && juncture.time - tones.ends[tone.item] > FARTHEST_FROM_BREAK_SEC) {
        yield atLabel(tones, tone.item, `${implies}, but none is marked`);
      } else if (level !== 2 && level < implied) {
        yield {
          ...atLabel(tones, tone.item, `${implies}, but the break is ${level}`),
          related: [{ span: breaks.labelSpan(breakItem), message: 'The break index' }],
          fixes: () => [relabel(breaks, breakItem, String(implied), `Change the break to ${implied}`)],
        };
      }
    }
  },
});

/** Without a word tier, an edge tone belongs to a break that follows within about one word. */
const FARTHEST_FROM_BREAK_SEC = 0.5;
