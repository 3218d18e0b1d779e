import type { JudgeInfo } from '../judge';

export const breakInfo: JudgeInfo<'break'> = {
  name: 'break',
  title: 'Breaks',
  why: 'Pauses, lengthening, pitch reset and the text around this juncture point to another break level, according to a model that was trained on the rest of the corpus.',
  fix: 'Writes the suggested level, in the form that the file uses. Never safe.',
  unused: 'No file marks prosodic breaks',
  predicts: true,
  hasPlainCdm: true,
  describe: (label) => (label === '0' ? 'no break' : `break ${label}`),
  load: () => import('./index'),
};
