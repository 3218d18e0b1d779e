import { expect } from 'vitest';
import type { Config } from '../../server/src/base/config';
import { applyEdits } from '../../server/src/base/span';
import type { Fix, Rule } from '../../server/src/rules/rule';
import { editGrid } from '../../server/src/textgrid/edit';
import { encodeText, readGridFile } from '../../server/src/textgrid/file';
import type { GridFile } from '../../server/src/textgrid/grid';
import { unmark } from './grids';

const prosody = import.meta.glob('../../server/src/prosody/{layout,structure}.ts', { eager: true });
const { inferLayout, buildSpeeches } = Object.assign({}, ...Object.values(prosody));

const MOST_FIXES = 100;

interface Setting {
  config?: Config;
  /** More for the rule's context, such as `audio`. */
  context?: object;
}

interface Expectation extends Setting {
  /** In the order of the text. A string must be the whole message. */
  messages?: (string | RegExp)[];
  /** The text after each problem's first fix, safe or not, until none is left. */
  fixed?: string;
  isSafe?: boolean;
}

/** Fails unless the rule reports exactly the ⟦marked⟧ ranges, and its fixes come to an end and break no syntax. */
export function checkRule(rule: Rule<never>, marked: string, expected: Expectation = {}) {
  const { text, spans } = unmark(marked);
  const before = readGridFile(Buffer.from(text));
  const problems = problemsIn([rule], before, expected);
  const shown = (span) => `${span.start}: ${text.slice(span.start, span.end)}`;
  expect(problems.map(({ span }) => shown(span))).toEqual(spans.map(shown));
  if (expected.messages) {
    const matchers = expected.messages.map((each) =>
      typeof each === 'string' ? each : expect.stringMatching(each),
    );
    expect(problems.map(({ message }) => message)).toEqual(matchers);
  }
  if (expected.isSafe !== undefined) {
    expect(problems.map((problem) => problem.fixes?.()[0]?.isSafe)).toEqual(
      problems.map(() => expected.isSafe),
    );
  }

  const after = fixAll([rule], before, expected);
  if (before.grid.faults.length === 0) expect(after.grid.faults).toEqual([]);
  if (expected.fixed !== undefined) expect(after.grid.text).toBe(unmark(expected.fixed).text);
  return problems;
}

/** Each problem with its rule's id and its severity, in the order of the text. */
export function problemsIn(
  rules: readonly Rule<never>[],
  file: GridFile,
  { config = {}, context }: Setting = {},
) {
  let layout, speeches;
  const textContext = {
    path: '/corpus/test.TextGrid',
    file,
    grid: file.grid,
    config,
    get layout() {
      return (layout ??= inferLayout(file.grid, config));
    },
    get speeches() {
      return (speeches ??= buildSpeeches(file.grid, this.layout, config));
    },
    ...context,
  };
  return rules
    .flatMap((rule) =>
      Array.from(rule.check(textContext as never), (problem) => ({
        ...problem,
        rule: rule.id,
        severity: problem.severity ?? rule.severity,
      })),
    )
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}

/** Applies one first fix at a time, those of earlier rules first, until none is left. */
export function fixAll(rules: readonly Rule<never>[], file: GridFile, setting: Setting = {}) {
  for (let count = 0; count < MOST_FIXES; count++) {
    const problems = rules.flatMap((rule) => problemsIn([rule], file, setting));
    const fix = problems.find((problem) => problem.fixes?.().length)?.fixes()[0];
    if (!fix) return file;
    file = applyFix(file, fix, setting.config);
  }
  throw new Error(`The fixes never end:\n${file.grid.text}`);
}

export function applyFix(file: GridFile, fix: Fix, config: Config = {}) {
  const edits = 'changes' in fix ? editGrid(file.grid, fix.changes) : 'edits' in fix ? fix.edits : [];
  const bytes = encodeText(applyEdits(file.grid.text, edits), 'storeAs' in fix ? fix.storeAs : file);
  return readGridFile(bytes, config.encoding);
}
