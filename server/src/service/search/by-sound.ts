import { messageOf, UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { compilePattern } from '../../melody/notation/compile';
import { notationOf } from '../melody/notations';
import { NO_SOUND } from '../melody/sources';
import { compares, needsSound } from './matcher';
import { measureResults } from './measure-results';
import { type Measures, rangeSt } from './measures';
import type { Condition, Query } from './query';
import { type FileResults, keepResults, type Results } from './results';
import type { Lane } from '../../corpus/jobs';

export interface SearchOptions {
  /** Where F0 is measured. */
  readonly lane?: Lane;
  /** The text of a `.melody` file with named patterns, in place of the corpus's own files. */
  readonly patterns?: string;
  /** For a count while a query is typed: conditions on F0 are checked for faults, and not applied. */
  readonly skipsSound?: boolean;
}

/** Enough for a result's small picture. */
const SAMPLING = { points: 16 };
const PATTERN_NAME = /\$[a-zA-Z_][\w-]*/g;

/** Prepares the conditions on F0. Neither they nor their negations hold for an item that has none. */
export async function soundFilter(
  corpus: Corpus,
  query: Query,
  { lane, patterns }: SearchOptions,
): Promise<(results: Results, work: Work) => Promise<Results>> {
  const conditions = query.filter(needsSound);
  const tests = await Promise.all(conditions.map((condition) => testOf(corpus, condition, patterns)));
  const passes = (measures: Measures): boolean =>
    measures.voiced > 0 && conditions.every(({ isNegated }, index) => tests[index](measures) !== isNegated);

  return async (results, work) => {
    const silent = results.files.filter(({ grid }) => !hasSound(corpus.entry(grid.path)));
    if (silent.length > 0 && silent.length === results.files.length)
      throw new UserError(
        'Conditions on F0 need a recording, a PitchTier or a Pitch file, and no matching grid has one.',
      );
    const failures = results.failures.concat(
      silent.map(({ grid }) => ({ path: grid.path, cause: NO_SOUND })),
    );
    const files: FileResults[] = [];
    for await (const { file, measured } of measureResults(
      corpus,
      results.files,
      { sampling: SAMPLING },
      work,
      lane,
    )) {
      failures.push(...measured.failures);
      const { measures } = measured;
      if (measures.length > 0) files.push(...keepResults(file, (index) => passes(measures[index]), measures));
    }
    return { ...results, files, failures };
  };
}

async function testOf(
  corpus: Corpus,
  condition: Condition,
  patterns?: string,
): Promise<(measures: Measures) => boolean> {
  if (condition.key === 'amount') {
    const { quantity, comparison, amount } = condition;
    return (measures) =>
      compares(quantity === 'f0' ? measures.meanHz : rangeSt(measures), comparison, amount);
  }
  if (condition.key !== 'melody') throw new Error(`${condition.key} needs no F0`);
  const pattern = await compilePattern(
    condition.pattern,
    patterns ?? (await definitionsFor(corpus, condition.pattern)),
  );
  return ({ code }) => pattern.findAll(code).length > 0;
}

/** The text of the corpus's `.melody` file that defines the names in a pattern. */
async function definitionsFor(corpus: Corpus, expression: string): Promise<string> {
  const names = expression.match(PATTERN_NAME) ?? [];
  if (names.length === 0) return '';
  const defining: { path: string; text: string; trees: string }[] = [];
  for (const path of new Set([
    ...corpus.files.melody,
    ...corpus.openPaths.filter((open) => corpus.isMelody(open)),
  ])) {
    const { notation } = await notationOf(corpus, path).catch((error: unknown) => {
      throw new UserError(
        `${corpus.nameOf(path)} may hold ${names[0]}, and cannot be read: ${messageOf(error)}`,
      );
    });
    const found = names.map((name) => notation.patterns.find((pattern) => pattern.name === name));
    if (!found.includes(undefined))
      defining.push({ path, text: notation.text, trees: JSON.stringify(found.map((each) => each?.tree)) });
  }
  const [first] = defining;
  const listed = [...new Set(names)].join(' and ');
  if (!first) throw new UserError(`No .melody file of the corpus defines ${listed}.`);
  const rival = defining.find(({ trees }) => trees !== first.trees);
  if (rival)
    throw new UserError(
      `${corpus.nameOf(first.path)} and ${corpus.nameOf(rival.path)} define ${listed} differently.`,
    );
  return first.text;
}
