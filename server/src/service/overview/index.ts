export { inferencesOf, readInferences } from './inferences';
export { describeCorpus } from './overview';
export { configPathsOf, writeSetting } from './correct';
