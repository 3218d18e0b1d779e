export { inferencesOf, readInferences } from './inferences';
export { describeCorpus } from './overview';
