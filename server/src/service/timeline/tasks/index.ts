import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/timeline', {
  peaks: () => import('./peaks'),
});
