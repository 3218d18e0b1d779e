import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/check', {
  checkText: () => import('./check-text'),
});
