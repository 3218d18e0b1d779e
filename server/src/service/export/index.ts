export { exportResults, refuseAsTableFile } from './export';
export { FileReport, STATUSES } from './file-report';
