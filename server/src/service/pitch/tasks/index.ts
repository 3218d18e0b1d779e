import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/pitch', {
  writePitch: () => import('./write-pitch'),
});
