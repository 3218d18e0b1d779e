export { describeExpectations, describePending, drawFlag, nameExpectation, offerExamples } from './describe';
export { type TrainedJudge, type Flag } from './flags';
export { type Family } from './judges';
export {
  evaluateLabeller,
  hasSubject,
  materialFor,
  predictLabels,
  readModel,
  trainLabeller,
} from './labelling';
export { type FileSurvey, troublesOf } from './file-survey';
export type { Survey } from './survey';
export { opinionOf } from './opinion';
export type { Material } from './training-set';
