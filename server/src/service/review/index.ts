export { habitsAmong } from './habits';
export { ReviewHistory, type Undo, undoAll } from './history';
export { decideFlags, idOfFlag, queuedFlags } from './queue';
export { UndoableRewriter } from './undoable';
