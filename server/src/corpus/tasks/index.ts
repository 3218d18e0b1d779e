import { defineTasks } from '../jobs';

export const tasks = defineTasks('corpus', {
  sound: () => import('./sound'),
});
