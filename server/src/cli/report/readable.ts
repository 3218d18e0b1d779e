import { createColors } from 'picocolors';
import { groupBy, tally } from '../../base/collections';
import { countOf } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { extensionOf, kindOf } from '../../corpus/file-kinds';
import { SourceText } from '../../corpus/source-text';
import type { Finding, Severity } from '../../protocol/finding';
import type { Inference } from '../../protocol/inference';
import { modelName, type ModelState } from '../../protocol/overview';
import { cellWidth, displayPath, printable } from '../output';

/** Characters of a long line that are shown on either side of the fault's start. */
const CONTEXT = 60;
const colours = createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
const PAINT = { error: colours.red, warning: colours.yellow, info: colours.blue, hint: colours.dim };
const NOUNS: [Severity, string][] = [
  ['error', 'error'],
  ['warning', 'warning'],
  ['info', 'note'],
  ['hint', 'hint'],
];

/** A fault in this many files is summed up in a line. */
const LEAST_REPEATED_FILES = 20;
const SHOWN_REPEATS = 3;

interface Summary {
  readonly fileCount: number;
  readonly models: readonly ModelState[];
  readonly inferences: readonly Inference[];
  readonly showsAll?: boolean;
}

/** Each finding with its source line, and then a summary. */
export function* describeFindings(
  corpus: Corpus,
  findings: readonly Finding[],
  { fileCount, models, inferences, showsAll }: Summary,
): Generator<string> {
  let source: SourceText | undefined;
  const repeated = showsAll ? [] : repeatedFaults(findings);
  const summarised = new Set(repeated.flatMap((same) => same.slice(SHOWN_REPEATS)));
  for (const finding of findings.filter((each) => !summarised.has(each))) {
    const { file, line, column, severity, rule, message } = finding;
    if (source?.path !== file) source = sourceOf(corpus, file);
    const place = colours.bold(printable(`${displayPath(file)}:${line}:${column}:`));
    yield `${place} ${PAINT[severity](severity)} ${printable(message)} ${colours.dim(`[${rule}]`)}${excerpt(source, finding)}`;
  }
  if (findings.length > 0) yield '';
  for (const same of repeated) {
    const [{ severity, message, rule, habit }] = same;
    const where = `${countOf(same.length, 'time')} in ${countOf(new Set(same.map(({ file }) => file)).size, 'file')}`;
    yield `${colours.bold(`${habit ? `${habit}: ` : ''}${where}, such as:`)} ${PAINT[severity](severity)} ${printable(message)} ${colours.dim(`[${rule}]`)}`;
  }
  if (repeated.length > 0)
    yield colours.dim(`Of each of these, the first ${SHOWN_REPEATS} are shown above. --all shows every one.`);
  for (const inference of inferences) yield colours.dim(printable(describeInference(inference)));
  for (const model of models.filter(({ status }) => status === 'ready'))
    yield colours.dim(printable(`${modelName(model)}: ${model.detail}`));
  const counts = tally(findings.map(({ severity }) => severity));
  const parts = NOUNS.flatMap(([severity, noun]) =>
    counts.has(severity) ? countOf(counts.get(severity) ?? 0, noun) : [],
  );
  yield `Checked ${countOf(fileCount, 'file')}: ${parts.join(', ') || 'no findings'}.`;
}

export function describeInference({ topic, subject = topic, value, ground }: Inference): string {
  return `${subject}: ${value} (${ground})`;
}

/** The findings that say the same in many files, but for their numbers and quotations. A model's flags are each a case of their own. */
function repeatedFaults(findings: readonly Finding[]): Finding[][] {
  const keyOf = ({ rule, severity, message, label, habit, suspicion }: Finding): string | undefined => {
    const fault = suspicion === undefined ? message.replace(/ \(and .*\)$|"[^"]*"|\d[\d.,]*/g, '') : habit;
    return fault && `${rule} ${severity} ${label} ${fault}`;
  };
  return [...groupBy(findings, keyOf)]
    .filter(([key, same]) => key && new Set(same.map(({ file }) => file)).size >= LEAST_REPEATED_FILES)
    .map(([, same]) => same);
}

function sourceOf(corpus: Corpus, path: string): SourceText {
  try {
    // A link in someone else's corpus may lead to any file of this user's.
    if (extensionOf(corpus.workspace.realPath(path)) !== extensionOf(path)) return new SourceText(path, '');
    if (kindOf(path) === 'grid') return corpus.annotation(path);
    return corpus.companions.read(path) ?? new SourceText(path, corpus.text(path));
  } catch {
    return new SourceText(path, '');
  }
}

function excerpt(source: SourceText, { line, column, endLine, endColumn, severity }: Finding): string {
  const isWholeFile = endLine === 1 && endColumn === 1;
  if (isWholeFile || source.text === '') return '';
  const slice = (from: number, to: number): string => {
    const [start, end] = [from, to].map((character) =>
      source.offsetAt({ line: line - 1, character: Math.max(0, character) }),
    );
    return printable(source.text.slice(start, end));
  };
  const [start, limit] = [column - 1, column - 1 + CONTEXT];
  const before = slice(start - CONTEXT, start).trimStart();
  const marked = slice(start, endLine === line ? Math.min(limit, endColumn - 1) : limit);
  const underline =
    ' '.repeat(cellWidth(before)) + PAINT[severity]('^'.repeat(Math.max(1, cellWidth(marked))));
  const gutter = (label: string): string => colours.dim(`${label.padStart(7)} |`);
  return `\n${gutter(String(line))} ${before}${slice(start, limit).trimEnd()}\n${gutter('')} ${underline}`;
}
