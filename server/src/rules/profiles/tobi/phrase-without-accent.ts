import { atLabel } from '../../item-problem';
import { isPhraseAccent, legiblePhrases, tobiRule, type Juncture, type Transcription } from './transcription';

export const phraseWithoutAccent = tobiRule({
  id: 'tobi-phrase-without-accent',
  severity: 'warning',
  why: 'Every intermediate phrase has at least one pitch accent. Disfluent stretches are exempt: those with a `p` break, a `%r` or a cut-off word.',
  *check(transcription) {
    // Some projects label edge tones only.
    if (!transcription.junctures.some(hasAccent)) return;
    for (const phrase of legiblePhrases(transcription)) {
      const edge = phrase[phrase.length - 1].tones.find(isPhraseAccent);
      if (!edge || edge.isDoubtful || phrase.some(hasAccent)) continue;
      if (phrase.some((juncture) => isDisfluent(transcription, juncture))) continue;
      yield atLabel(edge.tier, edge.item, 'The intermediate phrase that ends here has no pitch accent');
    }
  },
});

function hasAccent({ tones }: Juncture): boolean {
  return tones.some(({ kind }) => kind === 'accent');
}

function isDisfluent({ breaks, words }: Transcription, juncture: Juncture): boolean {
  return (
    juncture.breaks.some((item) => breaks?.labels[item].includes('p')) ||
    juncture.tones.some(({ text }) => text === '%r') ||
    (juncture.word !== undefined && words?.labels[juncture.word].endsWith('-') === true)
  );
}
