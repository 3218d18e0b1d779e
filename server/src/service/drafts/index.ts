export { adoptDrafts, adoptionChanges, discardDrafts } from './adopt';
export { DraftList, type DraftSummary } from './list';
export { draftCorpus, draftKinds, writeDrafts } from './write';
