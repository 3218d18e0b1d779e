export {
  agreeFiles,
  type Agreement,
  agreePair,
  type FoundDisagreement,
  idOfDisagreement,
  type PairAgreement,
  takeSide,
} from './agree';
export { agreementTables } from './agreement-tables';
export { compareVersions } from './compare';
export { convertedFile, convertedText, obstaclesTo, TARGETS } from './convert';
export {
  currentVersion,
  encodingDoubts,
  loadVersion,
  refuseIfNoGrid,
  type Version,
  versionOnDisk,
} from './load';
export { mergeVersions } from './merge';
export { pairFiles } from './pairs';
