import type { JudgeInfo } from '../judge';

export const prominenceInfo: JudgeInfo<'prominence'> = {
  name: 'prominence',
  title: 'Prominence',
  why: "The word's F0, duration and loudness contradict its prominence label, according to a model that was trained on the rest of the corpus.",
  fix: 'Changes the label, where the tier allows it. Never safe.',
  unused: 'No file marks prominence or pitch accents',
  predicts: true,
  load: () => import('./index'),
};
