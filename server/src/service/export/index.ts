export { exportResults, refuseAsTableFile } from './export';
export {
  exclusionList,
  exclusionsOf,
  summariseExclusions,
  fileRows,
  reportCsv,
  type Status,
  STATUSES,
  summariseRows,
} from './file-report';
