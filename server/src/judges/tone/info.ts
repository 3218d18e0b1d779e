import type { JudgeInfo } from '../judge';

export const toneInfo: JudgeInfo<'tone'> = {
  name: 'tone',
  title: 'Tones',
  why: "The syllable's F0 and context point to another tone, and sandhi does not explain it, according to a model that was trained on the rest of the corpus.",
  fix: 'Writes the suggested tone. Never safe.',
  unused: 'No lexical tones were found in the labels',
  predicts: true,
  hasPlainCdm: true,
  describe: (label) => `tone ${label}`,
  load: () => import('./index'),
};
