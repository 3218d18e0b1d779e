import { atLabel } from '../../item-problem';
import { breakLevel, isBoundaryTone, isEdge, isPhraseAccent, tobiRule } from './transcription';

export const breakWithoutTone = tobiRule({
  id: 'tobi-break-without-tone',
  severity: 'warning',
  why: 'Break 3 needs a phrase accent, and break 4 a phrase accent and a boundary tone. `3-`, `4-` and `3p` count as their digit. A break that is heard without its tones is a 2.',
  *check(transcription) {
    const { breaks, tones, junctures } = transcription;
    if (!breaks || !tones) return;
    for (const juncture of junctures) {
      const level = breakLevel(transcription, juncture) ?? 0;
      if (level < 3 || juncture.hasIllegalTone) continue;
      const lacking = [
        ...(juncture.tones.some(isPhraseAccent) ? [] : ['phrase accent']),
        ...(level === 3 || juncture.tones.some(isBoundaryTone) ? [] : ['boundary tone']),
      ];
      // A boundary tone at a 3 is reported on the tone.
      if (lacking.length === 0 || (level === 3 && juncture.tones.some(isBoundaryTone))) continue;
      yield {
        ...atLabel(breaks, juncture.breaks[0], `Break ${level} has no ${lacking.join(' and no ')}`),
        related: juncture.tones
          .filter(isEdge)
          .map(({ item }) => ({ span: tones.labelSpan(item), message: 'The edge tone here' })),
      };
    }
  },
});
