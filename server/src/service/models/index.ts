export { describeExpectations, describePending, drawFlag, nameExpectation } from './describe';
export { draftEdits } from './draft';
export { type TrainedJudge, type Flag, strongest } from './flags';
export { type Family } from './judges';
export {
  evaluateLabeller,
  hasSubject,
  type Material,
  materialFor,
  predictLabels,
  readModel,
  type StoredLabeller,
  subjectsIn,
  trainLabeller,
} from './labelling';
export { type FileSurvey, type Survey, surveyCorpus, troublesOf } from './survey';
