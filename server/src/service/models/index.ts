export { describeExpectations, describePending, drawFlag, nameExpectation, offerExamples } from './describe';
export { draftCorpus, writeDrafts } from './draft';
export { type TrainedJudge, type Flag, strongest } from './flags';
export { type Family } from './judges';
export {
  evaluateLabeller,
  hasSubject,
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
export type { Material } from './training-set';
