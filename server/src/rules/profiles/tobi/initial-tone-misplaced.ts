import { atLabel } from '../../item-problem';
import { breakLevel, isBoundaryTone, tobiRule } from './transcription';

export const initialToneMisplaced = tobiRule({
  id: 'tobi-initial-tone-misplaced',
  severity: 'warning',
  why: '`%H` stands only at the start of an intonation phrase, or of a restart.',
  *check(transcription) {
    if (!transcription.isCertain) return;
    // Words before the first tone may simply be unlabelled.
    let isAtStart = true;
    for (const juncture of transcription.junctures) {
      isAtStart ||= juncture.tones.some(({ text }) => text === '%r');
      for (const tone of juncture.tones) {
        if (tone.kind === 'initial' && !isAtStart) {
          yield atLabel(tone.tier, tone.item, '"%H" is not at the start of an intonation phrase');
        }
        if (tone.kind !== 'note') isAtStart = isBoundaryTone(tone);
      }
      const level = breakLevel(transcription, juncture);
      if (juncture.hasIllegalTone || level === 4) isAtStart = true;
      else if (level !== undefined && !juncture.tones.some(isBoundaryTone)) isAtStart = false;
    }
  },
});
