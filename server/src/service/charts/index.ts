export { makeChart } from './chart';
export { draftClusters, membersOf } from './cluster-draft';
export { chosenClustering, type Clustering } from './clustering';
export { newContext } from './context';
export { STEP_FORMS } from '../../models/map/steps';
