import { join, relative, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import { Corpus } from '../../corpus/corpus';
import { discover } from '../../corpus/discover';
import { nodeHost } from '../../host';
import { lastCommitted } from '../../host/git';
import type { Comparison } from '../../protocol/compare';
import { compareVersions } from '../../service/versions/compare';
import { loadVersion, versionOnDisk } from '../../service/versions/load';
import { describeTime, summarise } from '../../textgrid/compare/describe';
import { mention } from '../../textgrid/spelling';
import { formatOption } from '../options';
import { print, printable, printJson, remark } from '../output';
import { withCorpus } from '../session';

type FileComparison = Comparison & { file: string };

export default function diff(command: Command): void {
  command
    .argument('<paths...>', "two grids or two folders, the older first; or one grid, to compare with git's last commit")
    .addOption(formatOption())
    .addOption(new Option('--git-driver', 'take the arguments that git gives an external diff').hideHelp())
    .action(async (paths: string[], { format, gitDriver }: { format: string; gitDriver?: boolean }) => {
      if (gitDriver) return diffForGit(paths);
      if (paths.length > 2) throw new UserError('Name two grids, two folders, or one grid.');
      const files = await withCorpus(paths, {}, (corpus) => compareAll(corpus, paths));
      const differences = files.flatMap(({ file, differences: own }) => own.map((each) => Object.assign(each, { file })));
      const notes = files.flatMap((each) => each.notes);
      if (format === 'json') printJson({ summary: summarise(differences), differences, notes });
      else {
        for (const each of files) printDifferences(each, files.length > 1);
        notes.forEach(remark);
        print(summarise(differences));
      }
      if (differences.length > 0) process.exitCode = 1;
    });
}

function compareAll(corpus: Corpus, [older, newer]: string[]): FileComparison[] {
  const { workspace } = corpus;
  const isFolder = (path: string): boolean => workspace.stat(resolve(path))?.isFolder === true;
  const load = (path: string): Annotation => loadVersion(corpus, versionOnDisk(corpus, path), resolve(path));
  if (newer === undefined) {
    const current = load(older);
    const committed = { name: `${older} in the last commit`, read: () => lastCommitted(resolve(older)) };
    return [{ file: older, ...compareVersions(loadVersion(corpus, committed, resolve(older)), current) }];
  }
  if (isFolder(older) !== isFolder(newer)) throw new UserError(`Of ${older} and ${newer}, one is a folder and the other a file.`);
  if (!isFolder(older)) return [{ file: newer, ...compareVersions(load(older), load(newer)) }];

  const [inOlder, inNewer] = [older, newer].map(
    (folder) => new Set(discover(workspace, [resolve(folder)]).grid.map((path) => relative(resolve(folder), path))),
  );
  if (![...inOlder].some((name) => inNewer.has(name))) throw new UserError(`${older} and ${newer} have no grid in common.`);
  return [...new Set([...inOlder, ...inNewer])].sort().map((name) => {
    const [before, after] = [inOlder.has(name) ? join(older, name) : undefined, inNewer.has(name) ? join(newer, name) : undefined];
    const comparison = compareVersions(before ? load(before) : undefined, after ? load(after) : undefined);
    const file = after ?? join(older, name);
    return { file, ...comparison, notes: comparison.notes.map((note) => (note.includes(name) ? note : `${file}: ${note}`)) };
  });
}

function printDifferences({ file, differences }: FileComparison, withFileName: boolean): void {
  if (differences.length === 0) return;
  const lines = withFileName ? [file] : [];
  differences.forEach((difference, at) => {
    const { tier, tierIndex, message } = difference;
    const previous = differences[at - 1];
    const isNewTier = at === 0 || previous.tier !== tier || previous.tierIndex !== tierIndex;
    if (isNewTier) lines.push(tier === undefined ? 'Grid' : `Tier ${mention(tier)}`);
    lines.push(`  ${describeTime(difference).padEnd(19)} ${message}`);
  });
  print(lines.map(printable).join('\n'));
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
    const comparison = compareVersions(load(older, olderMode, `a/${path}`), load(newer, newerMode, `b/${newPath}`));
    printDifferences({ file: newPath, ...comparison }, false);
    for (const line of [...comparison.notes, comparison.summary]) print(printable(line));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    print(printable(`${error.message}. "git diff --no-ext-diff" compares the lines.`));
  }
}
