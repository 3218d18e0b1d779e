import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/patterns', {
  confusions: () => import('./confusions'),
  meanContours: () => import('./mean-contours'),
  patternModel: () => import('./pattern-model'),
});
