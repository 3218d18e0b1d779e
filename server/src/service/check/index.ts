export { fixAll, problemsAt, storedAnew } from './fixes';
