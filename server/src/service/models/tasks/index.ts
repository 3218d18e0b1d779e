import { defineTasks } from '../../../corpus/jobs';

export const tasks = defineTasks('service/models', {
  evaluateLabeller: () => import('./evaluate-labeller'),
  judgeFiles: () => import('./judge-files'),
  predict: () => import('./predict'),
  survey: () => import('./survey'),
  trainJudge: () => import('./train-judge'),
  trainLabeller: () => import('./train-labeller'),
});
