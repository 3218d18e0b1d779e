export { Analysis } from './analysis';
export { DiskChanges } from './disk-changes';
export { fixCorpus } from './fix-corpus';
export { workloadOf } from './workload';
