import type { JudgeInfo } from '../judge';

export const labelInfo: JudgeInfo<'label'> = {
  name: 'label',
  title: 'Labels',
  why: 'On a tier of categories, such as pitch accents, edge tones or tunes, the F0, loudness and timing around this label fit another of its labels much better, according to a model that was trained on the rest of the corpus.',
  fix: 'Writes the suggested label. Never safe.',
  unused: 'No file with F0 has a tier of accents, edge tones, tunes or other categories',
  predicts: true,
  isPerTier: true,
  load: () => import('./index'),
};
