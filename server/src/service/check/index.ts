export { editsOf, fixAll, problemsAt, storedAnew } from './fixes';
