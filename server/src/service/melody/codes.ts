import { getOrAdd } from '../../base/collections';
import { type Failure, messageOf, UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { runEach } from '../../corpus/jobs';
import { SourceText } from '../../corpus/source-text';
import { visitNotation } from '../../melody/notation/notation';
import { plainCode } from '../../melody/written-code';
import type { GridChange } from '../../protocol/grid-change';
import { itemsOf } from '../../textgrid/items';
import { changeEach, type Rewriter, type Rewritten } from '../rewriter';
import { withResults } from './found-stretches';
import { allEntries, isGrid, resolveSource } from './sources';
import { tasks } from './tasks';
import type { CodingOptions, FileCodes } from './tasks/codes';

const MELODY_TIER = 'melody';
const MOST_NAMED_FAULTS = 20;

/** The codes of every grid, and of every recording or F0 file that has none. */
export async function codeCorpus(
  corpus: Corpus,
  { unit, durations }: CodingOptions,
  work: Work,
): Promise<FileCodes[]> {
  const entries = await withResults(corpus, allEntries(corpus), [unit], work);
  const inputs = entries.map((entry) => ({ entry, unit, durations }));
  return runEach(corpus.jobs, tasks.codes, inputs, work, {
    stage: 'Coding melodies',
    batchSize: 16,
    recover: ({ entry: { path } }, error) => ({
      path,
      speakers: [],
      failures: [{ path, cause: messageOf(error) }],
    }),
  });
}

/** What embeddings are trained on: each phrase of the recordings, and each other contour of the `.melody` files. */
export async function trainingCodes(
  corpus: Corpus,
  work: Work,
): Promise<{ codes: string[]; failures: Failure[] }> {
  const files = await codeCorpus(corpus, { unit: 'phrase' }, work);
  const codes = files.flatMap(({ speakers }) =>
    speakers.flatMap(({ stretches }) => stretches.map(({ code }) => code)),
  );
  const failures = files.flatMap((file) => file.failures);
  const coded = new Set(files.filter(({ speakers }) => speakers.length > 0).map(({ path }) => path));
  for (const path of corpus.files.melody) {
    const known = new Map<string, boolean>();
    const isCoded = (name?: string): boolean =>
      name !== undefined &&
      coded.size > 0 &&
      getOrAdd(known, name, () => coded.has(resolveSource(corpus.workspace, path, name) ?? ''));
    try {
      const source = new SourceText(path, corpus.text(path));
      const { problems } = await visitNotation(
        source.text,
        (line, isValid) => isValid && !isCoded(line.source) && codes.push(plainCode(line.code)),
      );
      const faults = problems.filter(({ rule }) => rule === 'melody-symbol' || rule === 'melody-syntax');
      for (const { span, message } of faults.slice(0, MOST_NAMED_FAULTS)) {
        failures.push({
          path,
          cause: `Line ${source.positionAt(span.start).line + 1} is left out: ${message}`,
        });
      }
      if (faults.length > MOST_NAMED_FAULTS) {
        failures.push({ path, cause: 'More faulty lines are left out: `intona check` lists them' });
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failures.push({ path, cause: error.message });
    }
  }
  return { codes, failures };
}

/** Adds a melody tier for each speaker after a grid's own. A different one that is there stays, unless `canReplace`. */
export function addMelodyTiers(
  rewriter: Rewriter,
  files: readonly FileCodes[],
  canReplace: boolean,
  work: Work,
): Promise<Rewritten> {
  const paths = files.map(({ path }) => path);
  return changeEach(paths, work, (path, at) => {
    if (!isGrid(path)) throw new UserError('it has no grid');
    const before = rewriter.corpus.annotation(path);
    return rewriter.replace(before, withMelodyTiers(before, files[at], canReplace), 'Add melody tiers');
  });
}

function withMelodyTiers(annotation: Annotation, { speakers }: FileCodes, canReplace: boolean): Annotation {
  const { grid } = annotation;
  if (annotation.fault) throw new UserError('it has faults: run `intona check` on it');
  const changes = speakers.flatMap(({ name: speaker, stretches }): GridChange[] => {
    const isNamed = speakers.length > 1 || annotation.layout.roles[0].speaker !== '';
    const name =
      (!isNamed && annotation.config.tiers?.melody) ||
      (isNamed ? `${speaker} - ${MELODY_TIER}` : MELODY_TIER);
    const items = stretches.map(({ start, end, code }) => ({ start, end, label: code }));
    const added = { kind: 'addTier', name, tierKind: 'interval', items } as const;
    const old = grid.tiers.find((tier) => tier.name === name);
    if (!old) return [{ ...added, at: grid.tiers.length }];

    if (JSON.stringify(itemsOf(old).filter(({ label }) => label)) === JSON.stringify(items)) return [];
    if (!canReplace)
      throw new UserError(`it has a different tier "${name}" already, which --replace would overwrite`);
    return [
      { kind: 'removeTier', tier: old.index },
      { ...added, at: old.index },
    ];
  });
  return annotation.withEdits(annotation.editsFor(changes));
}
