import { resolve } from 'node:path';
import { Command, Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import { Corpus } from '../../corpus/corpus';
import { nodeHost } from '../../host';
import { committedVersion } from '../../host/git';
import type { Comparison } from '../../protocol/compare';
import {
  compareVersions,
  currentVersion,
  loadVersion,
  pairFiles,
  versionOnDisk,
} from '../../service/versions';
import { summarise } from '../../textgrid/compare/describe';
import { placeLines } from '../grid-output';
import { formatOption } from '../options';
import { print, printable, printJson, remark } from '../output';
import { withCorpus } from '../session';

export default new Command()
  .argument(
    '<paths...>',
    "two grids or two folders, the older first; or one grid, to compare with git's last commit",
  )
  .addOption(formatOption())
  .addOption(new Option('--git-driver', 'take the arguments that git gives an external diff').hideHelp())
  .action(async (paths, { format, gitDriver }) => {
    if (gitDriver) return diffForGit(paths);
    if (paths.length > 2) throw new UserError('Name two grids, two folders, or one grid.');
    const files = await withCorpus(paths, {}, (corpus) => compareAll(corpus, paths));
    const differences = files.flatMap(({ file, differences: own }) =>
      own.map((each) => Object.assign(each, { file })),
    );
    const notes = files.flatMap((each) => each.notes);
    if (format === 'json') printJson({ summary: summarise(differences), differences, notes });
    else {
      if (differences.length > 0)
        print(placeLines(differences, ({ file }) => (files.length > 1 ? file : undefined)));
      notes.forEach(remark);
      print(summarise(differences));
    }
    if (differences.length > 0) process.exitCode = 1;
  });

function compareAll(corpus: Corpus, [older, newer]: string[]): (Comparison & { file?: string })[] {
  const load = (path?: string): Annotation | undefined =>
    path === undefined ? undefined : currentVersion(corpus, resolve(path), path);
  if (newer !== undefined) {
    const pairs = pairFiles(corpus.workspace, older, newer);
    return pairs.map(({ a, b }) => ({ file: b ?? a, ...compareVersions(load(a), load(b)) }));
  }
  if (corpus.workspace.stat(resolve(older))?.isFolder)
    throw new UserError(
      `Name a second folder. For git's changes in one, run "intona git-setup" and then "git diff".`,
    );
  const committed = loadVersion(corpus, committedVersion(resolve(older), older), resolve(older));
  return [{ file: older, ...compareVersions(committed, load(older)) }];
}

/** Git stops at a driver that fails, so a grid that cannot be compared only gets a message. */
function diffForGit([path, older, , olderMode, newer, , newerMode, newPath = path]: string[]): void {
  print(printable(`diff --intona a/${path} b/${newPath}`));
  if (older === undefined) return print('The file is not merged yet.');
  const corpus = new Corpus(nodeHost(), []);
  // Git gives "." as the mode of a file that one side lacks.
  const load = (file: string, mode: string, name: string): Annotation | undefined =>
    mode === '.' ? undefined : loadVersion(corpus, versionOnDisk(corpus, file, name), resolve(newPath));
  try {
    const { differences, notes, summary } = compareVersions(
      load(older, olderMode, `a/${path}`),
      load(newer, newerMode, `b/${newPath}`),
    );
    if (differences.length > 0) print(placeLines(differences));
    for (const line of [...notes, summary]) print(printable(line));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    print(printable(`${error.message}. "git diff --no-ext-diff" compares the lines.`));
  }
}
