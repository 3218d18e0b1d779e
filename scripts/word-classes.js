// Writes jieba's Chinese words as a module, grouped by part of speech and frequency so that it loads quickly.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

export const JIEBA_DICTIONARY = 'node_modules/@node-rs/jieba/dict.txt';
const FOLDER = 'server/src/judges/break/generated';
const TARGET = `${FOLDER}/words.ts`;

/** Rarer entries are more than half of the dictionary, and mostly names and fragments. */
const LEAST_COUNT = 4;
const WORD = /^\p{Script=Han}{1,4}$/u;

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : -Infinity);

/** Lines such as "v 12 喜欢 知道": a part of speech, the rounded log2 of a count, and the words that have both. */
function wordLines() {
  const groups = new Map();
  for (const line of readFileSync(JIEBA_DICTIONARY, 'utf8').split('\n')) {
    const [word, count, tag] = line.trim().split(' ');
    if (!WORD.test(word) || (word.length > 1 && Number(count) < LEAST_COUNT)) continue;
    const key = `${tag} ${Math.round(Math.log2(Number(count)))}`;
    groups.set(key, `${groups.get(key) ?? key} ${word}`);
  }
  return [...groups.values()].sort();
}

export function writeWordClasses() {
  if (changedAt(TARGET) >= Math.max(changedAt(JIEBA_DICTIONARY), changedAt(new URL(import.meta.url)))) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(TARGET, `export default ${JSON.stringify(wordLines().join('\n'))} as string;\n`);
}
