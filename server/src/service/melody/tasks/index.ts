import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/melody', {
  codes: () => import('./codes'),
  contours: () => import('./contours'),
  encoder: () => import('./encoder'),
  lines: () => import('./lines'),
  matches: () => import('./matches'),
  model: () => import('./model'),
  recode: () => import('./recode'),
  vectors: () => import('./vectors'),
});
