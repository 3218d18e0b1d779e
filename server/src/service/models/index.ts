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
export { type FileSurvey, troublesOf } from './file-survey';
export { type Survey, surveyCorpus } from './survey';
export { opinionOf } from './opinion';
