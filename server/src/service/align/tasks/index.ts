import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/align', {
  alignFile: () => import('./align-file'),
  measureVoices: () => import('./measure-voices'),
  trainAligner: () => import('./train-aligner'),
});
