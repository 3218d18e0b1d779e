import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { EXTENSIONS } from '../../corpus/file-kinds';
import { git } from '../../host/git';
import { NodeWorkspace } from '../../host/workspace';
import { remark } from '../output';

/** Git's patterns heed letter case, and the extensions of grids come in any. */
const ATTRIBUTE_LINES = EXTENSIONS.grid.map((extension) => {
  const anyCase = extension.replace(/./g, (letter) => `[${letter.toUpperCase()}${letter}]`);
  return `*.${anyCase} diff=intona merge=intona`;
});

export default function gitSetup(command: Command): void {
  command
    .argument('[folder]', 'a folder of the repository', '.')
    .option('--remove', 'take the drivers out again')
    .action((folder: string, { remove }: { remove?: boolean }) => {
      // The drivers are settings of one clone, so their attributes are too, and no tracked file changes.
      const attributesPath = resolve(folder, git(folder, 'rev-parse', '--git-path', 'info/attributes').toString().trimEnd());
      for (const [key, value] of Object.entries(driverSettings())) {
        git(folder, 'config', '--local', '--replace-all', key, value);
      }
      if (remove) for (const section of ['diff.intona', 'merge.intona']) git(folder, 'config', '--local', '--remove-section', section);
      writeAttributes(attributesPath, remove ? [] : ATTRIBUTE_LINES);
      remark(remove ? 'Git compares and merges grids by line again.' : 'Git now compares and merges the grids of this clone by time.');
    });
}

function driverSettings(): Record<string, string> {
  // Git runs drivers through a POSIX shell, on Windows too.
  const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;
  const intona = [process.execPath, realpathSync(process.argv[1])].map(quoted).join(' ');
  return {
    'diff.intona.command': `${intona} diff --git-driver --`,
    'merge.intona.name': 'TextGrids, merged by time',
    'merge.intona.driver': `${intona.replaceAll('%', '%%')} merge --out=%A --path=%P -- %O %A %B`,
  };
}

/** Other lines keep their bytes, whatever their encoding. */
function writeAttributes(path: string, lines: readonly string[]): void {
  const old = existsSync(path) ? readFileSync(path, 'latin1') : '';
  const kept = old.split(/(?<=\n)/).filter((line) => !ATTRIBUTE_LINES.includes(line.trimEnd())).join('');
  const separator = kept === '' || kept.endsWith('\n') || lines.length === 0 ? '' : '\n';
  const text = kept + separator + lines.map((line) => `${line}\n`).join('');
  if (text !== old) new NodeWorkspace().write(path, Buffer.from(text, 'latin1'));
}
