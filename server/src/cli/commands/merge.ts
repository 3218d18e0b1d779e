import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { loadVersion, mergeVersions, versionOnDisk } from '../../service/versions';
import { describeTime } from '../../textgrid/compare/describe';
import { CONFLICT_SUFFIX } from '../../textgrid/merge/conflict-tier';
import { mention } from '../../textgrid/spelling';
import { writeGridOutput } from '../grid-output';
import { formatOption } from '../options';
import { printJson, remark } from '../output';
import { isSameFile } from '../protect';
import { withCorpus } from '../session';

const command = new Command()
  .argument('<base>', 'the version that both sides started from; an empty file if there is none')
  .argument('<ours>', 'our version, whose encoding and layout the result keeps')
  .argument('<theirs>', 'their version')
  .option('--out <file>', 'write here and not to standard output; it may be our version')
  .option('--force', 'let --out replace a file that is none of the three')
  .option(
    '--path <file>',
    'where the grid belongs, for messages and its intona.json, if the three are copies',
  )
  .addOption(formatOption());

type Options = ReturnType<typeof command.opts>;

export default command.action((base, ours, theirs, options) =>
  withCorpus([base, ours, theirs], {}, (corpus) => mergeFiles(corpus, base, ours, theirs, options)),
);

function mergeFiles(
  corpus: Corpus,
  base: string,
  ours: string,
  theirs: string,
  { out, force, path, format }: Options,
): void {
  const load = (file: string, side: string): Annotation =>
    loadVersion(
      corpus,
      versionOnDisk(corpus, file, path === undefined ? file : `${path} (${side})`),
      resolve(path ?? file),
    );
  const baseStatus = corpus.workspace.stat(resolve(base));
  if (baseStatus?.isFolder) throw new UserError(`${base} is a folder, and merge takes three files.`);
  const ourVersion = load(ours, 'ours');
  const { bytes, conflicts, notes } = mergeVersions(
    baseStatus?.size === 0 ? undefined : load(base, 'base'),
    ourVersion,
    load(theirs, 'theirs'),
  );
  // As for a merge tool, whose output holds git's own attempt.
  const belongsThere = out !== undefined && path !== undefined && isSameFile(corpus, out, path);
  writeGridOutput(corpus, bytes, { out, force: force || belongsThere }, ourVersion.config.encoding);

  notes.forEach(remark);
  for (const conflict of conflicts) {
    const place = conflict.tier === undefined ? 'the grid' : `tier ${mention(conflict.tier)}`;
    remark(`${path ?? ours}: conflict in ${place} at ${describeTime(conflict)}: ${conflict.message}`);
  }
  if (conflicts.length > 0) {
    remark(
      `${countOf(conflicts.length, 'conflict')}. Ours stays in its tier, and theirs is in a tier named "…${CONFLICT_SUFFIX}".`,
    );
    process.exitCode = 1;
  }
  // Without --out, the grid itself is the output.
  if (format === 'json' && out !== undefined) printJson({ file: out, conflicts });
}
