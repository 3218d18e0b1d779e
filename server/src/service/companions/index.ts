// Texts that hold a passage for each of many grids, such as a vendor's prosody text.
export { convertJoined } from './convert';
export { gridOf, passageProblems } from './fixes';
export { editsInText } from './place';
