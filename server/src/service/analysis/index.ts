export { Analysis, type Follower } from './analysis';
export { DiskChanges } from './disk-changes';
export { fixCorpus } from './fix-corpus';
