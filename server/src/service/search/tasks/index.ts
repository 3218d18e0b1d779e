import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/search', {
  measureItems: () => import('./measure-items'),
});
