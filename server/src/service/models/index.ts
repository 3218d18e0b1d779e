export { describeExpectations, describePending, drawFlag, nameExpectation } from './describe';
export { draftEdits } from './draft';
export { type Bench, type Flag, strongest } from './flags';
export { type Family, LABELLER_NAMES, type LabellerName } from './judges';
export {
  evaluateLabeller,
  materialFor,
  predictLabels,
  readModel,
  type StoredLabeller,
  trainLabeller,
} from './labelling';
export { type FileSurvey, type Survey, surveyCorpus, troublesOf } from './survey';
