import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/new-grid', {
  edges: () => import('./edges'),
});
