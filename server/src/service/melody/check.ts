import { groupBy } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { replace, type Span } from '../../base/span';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { runEach } from '../../corpus/jobs';
import type { SourceText } from '../../corpus/source-text';
import { WHOLE_FILE, type ContourLine } from '../../melody/notation/lines';
import type { Notation } from '../../melody/notation/notation';
import { codeFaults } from '../../melody/written-code';
import type { Finding } from '../../protocol/finding';
import { melodySource, melodyStale, melodySymbol, notationRules } from '../../rules/melody';
import { staleMessage } from '../../rules/melody/melody-stale';
import type { Fix, Problem } from '../../rules/rule';
import { unreadable } from '../check/text';
import { runRules } from '../check/findings';
import { notationOf } from './notations';
import { entryOf, resolveSource } from './sources';
import { tasks } from './tasks';

type NotationFinding = Problem & { readonly rule: string };

const RULES = [melodySymbol, melodyStale, ...notationRules];

/** The findings of a `.melody` file that need no sound. */
export async function checkMelodyFile(corpus: Corpus, path: string): Promise<Finding[]> {
  try {
    const { source, notation } = await notationOf(corpus, path);
    return findingsOf(corpus, source, textProblems(notation));
  } catch (error) {
    return unreadable(path, corpus.config(path), error).findings;
  }
}

/** Compares each code of a `.melody` file with its source's F0. */
export async function checkMelodySound(corpus: Corpus, path: string, work: Work): Promise<Finding[]> {
  // `checkMelodyFile` reports a file that cannot be read.
  const read = await notationOf(corpus, path).catch(() => undefined);
  return read
    ? findingsOf(corpus, read.source, await sourceProblems(corpus, path, read.notation.contours, work))
    : [];
}

function findingsOf(corpus: Corpus, source: SourceText, problems: readonly NotationFinding[]): Finding[] {
  const byRule = groupBy(problems, ({ rule }) => rule);
  const rules = RULES.map((rule) => ({ ...rule, check: () => byRule.get(rule.id) ?? [] }));
  return runRules(rules, Object.assign(source, { config: corpus.config(source.path) }));
}

export function textProblems({ problems, contours }: Notation): NotationFinding[] {
  const faults = problems.map(({ rule, span, message, replacement }): NotationFinding => ({
    rule,
    span,
    message,
    severity: 'error',
    fixes: () => (replacement ? [replacing(`Change to ${replacement}`, span, replacement)] : []),
  }));
  const backwards = contours
    .filter(isBackwards)
    .map((line) => atSource(line, 'The time span must end after it starts'));
  return faults.concat(backwards);
}

export async function sourceProblems(
  corpus: Corpus,
  path: string,
  contours: readonly ContourLine[],
  work: Work,
): Promise<NotationFinding[]> {
  const checkable = contours.filter(
    (line) => line.source !== undefined && !isBackwards(line) && codeFaults(line.code).length === 0,
  );
  const problems: NotationFinding[] = [];
  const sources = [...groupBy(checkable, ({ source = '' }) => source)].flatMap(([source, lines]) => {
    const found = resolveSource(corpus.workspace, path, source);
    if (found) return [{ entry: entryOf(corpus, found), lines }];
    problems.push(
      atSource(lines[0], 'There is no such file, in the folder of this one or in a folder above it'),
    );
    return [];
  });
  const written = sources.map(({ entry, lines }) => ({
    entry,
    lines: lines.map(({ code, range = WHOLE_FILE }) => ({ code, range })),
  }));
  const results = await runEach(corpus.jobs, tasks.recode, written, work, {
    stage: 'Comparing codes with audio',
    batchSize: 16,
    recover: (_, error) => ({ cause: messageOf(error) }),
  });
  const outdated = results.flatMap((result, index) => {
    const { lines } = sources[index];
    if ('cause' in result) return [atSource(lines[0], `The source cannot be used. ${result.cause}`)];
    return result.updates.flatMap((current, line) =>
      current === undefined ? [] : [stale(lines[line], current)],
    );
  });
  return problems.concat(outdated);
}

function stale({ codeSpan, range }: ContourLine, current: string): NotationFinding {
  const fixes = (): Fix[] => (current ? [replacing('Update the melody code', codeSpan, current)] : []);
  return { ...range, rule: melodyStale.id, span: codeSpan, message: staleMessage(current), fixes };
}

function atSource(line: ContourLine, message: string): NotationFinding {
  return { rule: melodySource.id, span: line.sourceSpan ?? line, message };
}

function isBackwards({ range }: ContourLine): boolean {
  return range !== undefined && range.end <= range.start;
}

function replacing(title: string, span: Span, text: string): Fix {
  return { title, isSafe: false, edits: [replace(span, text)] };
}
