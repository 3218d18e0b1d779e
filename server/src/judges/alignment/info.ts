import type { JudgeInfo } from '../judge';

export const alignmentInfo: JudgeInfo<'alignment'> = {
  name: 'alignment',
  title: 'Alignment',
  why: 'A boundary is at the wrong time, a pause is unmarked or holds speech, a phone holds silence, a word was not said, or a duration is impossible, according to the sound of each kind of phone and a model that was trained on the rest of the corpus.',
  fix: 'Moves the boundary or adds the pause, where the right time is known. Never safe.',
  unused: 'No file has a tier of phones',
  predicts: false,
  load: () => import('./index'),
};
