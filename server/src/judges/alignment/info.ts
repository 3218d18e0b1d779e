import type { JudgeInfo } from '../judge';

export const alignmentInfo: JudgeInfo<'alignment'> = {
  name: 'alignment',
  title: 'Alignment',
  why: 'A boundary is at the wrong time, a pause holds speech, a word holds silence, or a duration is impossible, according to a model that was trained on the rest of the corpus.',
  fix: 'Moves the boundary, where a better time is known. Never safe.',
  unused: 'No file has a tier of phones',
  predicts: false,
  load: () => import('./index'),
};
