import { existsSync, readFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { orRefuse, UserError } from '../base/errors';
import { decodeUnicode } from '../corpus/source-text';

/** The absolute paths of a command's arguments and of the lines of its `--files-from` list. Each exists. */
export async function inputPaths(given: readonly string[], list?: string): Promise<string[]> {
  const names = [...given, ...(list ? readList(list) : [])];
  if (names.length === 0) throw new UserError('Name at least one file or folder.');
  const paths: string[][] = [];
  for (const name of names) {
    const found = existsSync(name) ? [name] : await matchesOf(name);
    if (found.length === 0) throw new UserError(`There is no file or folder ${name}`);
    paths.push(found);
  }
  return paths.flat().map((path) => resolve(path));
}

/** The shells of Windows leave `*` and `?` to the program. Brackets are plain characters there. */
async function matchesOf(name: string): Promise<string[]> {
  const parts = resolve(name).split(sep);
  const first = parts.findIndex((part) => /[*?]/.test(part));
  if (first < 0) return [];
  const { globSync } = await import('tinyglobby');
  const pattern = parts.slice(first).map((part) => part.replace(/[()[\]{}!+@|\\]/g, '\\$&'));
  return globSync(pattern.join('/'), {
    cwd: parts.slice(0, first).join(sep) + sep,
    absolute: true,
    onlyFiles: false,
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
  }).sort();
}

function readList(path: string): string[] {
  const bytes = orRefuse(`The list ${path} cannot be read`, () => readFileSync(path === '-' ? 0 : path));
  const lines = decodeUnicode(bytes).split(/\r\n?|\n/);
  // Windows's "Copy as path" adds quotes.
  const tidied = (line: string): string => line.trim().replace(/^"(.*)"$/, '$1');
  return lines.filter((line) => line.trim() !== '').map((line) => (existsSync(line) ? line : tidied(line)));
}
