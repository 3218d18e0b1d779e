export { describeExpectations, describePending, drawFlag, nameExpectation, offerExamples } from './describe';
export { type TrainedJudge, type Flag } from './flags';
export {
  evaluateLabeller,
  hasSubject,
  materialFor,
  labelCorpus,
  readModel,
  trainLabeller,
} from './labelling';
export { isOfOtherFamily, troublesOf } from './file-survey';
export type { Survey } from './survey';
export { opinionOf } from './opinion';
export type { Material } from './training-set';
