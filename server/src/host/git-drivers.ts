import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FORMATS } from '../formats';
import { git } from './git';
import { launcherScript } from './git-launcher';
import { packageRoot } from './package';
import { NodeWorkspace } from './workspace';

const LAUNCHER = 'intona-driver.sh';
/** Git's patterns heed letter case, and the extensions of grids come in any. */
const ATTRIBUTE_LINES = FORMATS.flatMap(({ edit, extensions }) => (edit ? extensions : [])).map(
  (extension) => {
    const anyCase = extension.replace(/./g, (letter) => `[${letter.toUpperCase()}${letter}]`);
    return `*.${anyCase} diff=intona merge=intona`;
  },
);

/** Makes this copy of Intona the diff and merge driver of the clone that holds a folder. No tracked file changes. */
export function addDrivers(folder: string): void {
  const launcher = launcherPath(folder);
  new NodeWorkspace().write(
    launcher,
    launcherScript(process.execPath, join(packageRoot(), 'dist', 'cli.js')),
  );
  // Asked of git each time, so that the clone can be moved.
  const run = `sh "$(git rev-parse --git-common-dir)/${LAUNCHER}"`;
  const settings = {
    'diff.intona.command': `${run} diff`,
    'merge.intona.name': 'TextGrids, merged by time',
    'merge.intona.driver': `${run} merge %O %A %B %P`,
  };
  for (const [key, value] of Object.entries(settings))
    git(folder, 'config', '--local', '--replace-all', key, value);
  writeAttributes(attributesPath(folder), ATTRIBUTE_LINES);
}

export function removeDrivers(folder: string): void {
  writeAttributes(attributesPath(folder), []);
  for (const section of driverSections(folder)) git(folder, 'config', '--local', '--remove-section', section);
  rmSync(launcherPath(folder), { force: true });
}

export function hasDrivers(folder: string): boolean {
  return driverSections(folder).length > 0;
}

function driverSections(folder: string): string[] {
  const keys = git(folder, 'config', '--local', '--name-only', '--list').toString();
  return [...new Set(keys.match(/^(?:diff|merge)\.intona(?=\.)/gm))];
}

function launcherPath(folder: string): string {
  return resolve(folder, git(folder, 'rev-parse', '--git-common-dir').toString().trimEnd(), LAUNCHER);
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
