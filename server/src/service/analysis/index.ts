export { Analysis, type Follower } from './analysis';
export { DiskChanges } from './disk-changes';
