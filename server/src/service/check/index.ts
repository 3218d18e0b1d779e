export { editsOf, fixablePaths, fixAll, problemsAt, saveGrid, storedAnew } from './fixes';
