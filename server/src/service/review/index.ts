export { habitsAmong } from './habits';
export { ReviewHistory, type Undo, undoAll } from './history';
