import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/charts', {
  map: () => import('./map'),
  clusters: () => import('./clusters'),
  silhouettes: () => import('./silhouettes'),
  confusions: () => import('./confusions'),
  meanContours: () => import('./mean-contours'),
  patternModel: () => import('./pattern-model'),
});
