import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/align', {
  alignFiles: () => import('./align-files'),
  measureVoices: () => import('./measure-voices'),
  trainAligner: () => import('./train-aligner'),
});
