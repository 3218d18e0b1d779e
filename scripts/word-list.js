// Writes the commonest Mandarin words' readings as a module. The whole dictionary is 19 MB, which is too slow to load.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { convert } from 'pinyin-pro';

const SOURCE = 'node_modules/@pinyin-pro/data/json/complete.json';
const FOLDER = 'server/src/judges/tone/generated';
const TARGET = `${FOLDER}/words.ts`;

const WORD_COUNT = 50_000;
const MAX_SYLLABLES = 4;
/** The dictionary gives each word's count times this. */
const FREQUENCY_UNIT = 1e-12;

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : -Infinity);

/** Lines such as "shi hou:25:31521": toneless syllables, their tones, and a count. */
function wordLines() {
  const counts = new Map();
  const words = Object.values(JSON.parse(readFileSync(SOURCE, 'utf8'))).sort((a, b) => b[1] - a[1]);
  for (const [reading, frequency] of words.slice(0, WORD_COUNT)) {
    const syllables = convert(reading, { format: 'symbolToNum' }).split(' ');
    if (syllables.length > MAX_SYLLABLES) continue;
    const tones = syllables.map((syllable) => /[1-4]/.exec(syllable)?.[0] ?? '5');
    const key = `${syllables.join(' ').replace(/\d/g, '')}:${tones.join('')}`;
    counts.set(key, (counts.get(key) ?? 0) + Math.round(frequency / FREQUENCY_UNIT));
  }
  return [...counts].map(([key, count]) => `${key}:${count}`).sort();
}

if (changedAt(TARGET) < Math.max(changedAt(SOURCE), changedAt(new URL(import.meta.url)))) {
  mkdirSync(FOLDER, { recursive: true });
  // JSON escapes nothing here but the line ends. "ü" is written "v", as on a keyboard.
  const text = JSON.stringify(wordLines().join('\n').replaceAll('ü', 'v'));
  writeFileSync(TARGET, `export default ${text} as string;\n`);
}
