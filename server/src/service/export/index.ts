export { exportResults, refuseAsTableFile } from './export';
export { exclusionList, fileRows, reportCsv, type Status, STATUSES, summariseRows } from './file-report';
