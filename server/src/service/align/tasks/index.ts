import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/align', {
  alignFiles: () => import('./align-files'),
  trainAligner: () => import('./train-aligner'),
});
