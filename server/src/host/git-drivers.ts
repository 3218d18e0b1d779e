import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EXTENSIONS } from '../corpus/file-kinds';
import { git } from './git';
import { packageRoot } from './package';
import { NodeWorkspace } from './workspace';

/** Git's patterns heed letter case, and the extensions of grids come in any. */
const ATTRIBUTE_LINES = EXTENSIONS.grid.map((extension) => {
  const anyCase = extension.replace(/./g, (letter) => `[${letter.toUpperCase()}${letter}]`);
  return `*.${anyCase} diff=intona merge=intona`;
});

/** Makes this copy of Intona the diff and merge driver of the clone that holds a folder. No tracked file changes. */
export function addDrivers(folder: string): void {
  const path = attributesPath(folder);
  // Git runs drivers through a POSIX shell, on Windows too.
  const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  // Under VS Code, the program that runs us is the editor itself.
  const prefix = process.versions.electron ? 'ELECTRON_RUN_AS_NODE=1 ' : '';
  const intona = prefix + [process.execPath, join(packageRoot(), 'dist', 'cli.js')].map(quoted).join(' ');
  const settings = {
    'diff.intona.command': `${intona} diff --git-driver --`,
    'merge.intona.name': 'TextGrids, merged by time',
    'merge.intona.driver': `${intona.replaceAll('%', '%%')} merge --out=%A --path=%P -- %O %A %B`,
  };
  for (const [key, value] of Object.entries(settings))
    git(folder, 'config', '--local', '--replace-all', key, value);
  writeAttributes(path, ATTRIBUTE_LINES);
}

export function removeDrivers(folder: string): void {
  writeAttributes(attributesPath(folder), []);
  for (const section of driverSections(folder)) git(folder, 'config', '--local', '--remove-section', section);
}

export function hasDrivers(folder: string): boolean {
  return driverSections(folder).length > 0;
}

function driverSections(folder: string): string[] {
  const keys = git(folder, 'config', '--local', '--name-only', '--list').toString();
  return [...new Set(keys.match(/^(?:diff|merge)\.intona(?=\.)/gm))];
}

/** The drivers are settings of one clone, so their attributes are too. */
function attributesPath(folder: string): string {
  return resolve(folder, git(folder, 'rev-parse', '--git-path', 'info/attributes').toString().trimEnd());
}

/** Other lines keep their bytes, whatever their encoding. */
function writeAttributes(path: string, lines: readonly string[]): void {
  const old = existsSync(path) ? readFileSync(path, 'latin1') : '';
  const kept = old
    .split(/(?<=\n)/)
    .filter((line) => !ATTRIBUTE_LINES.includes(line.trimEnd()))
    .join('');
  const separator = kept === '' || kept.endsWith('\n') || lines.length === 0 ? '' : '\n';
  const text = kept + separator + lines.map((line) => `${line}\n`).join('');
  if (text !== old) new NodeWorkspace().write(path, Buffer.from(text, 'latin1'));
}
