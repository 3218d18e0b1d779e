import { closest, distance } from 'fastest-levenshtein';
import { AstUtils, CstUtils, GrammarUtils, type CstNode } from 'langium';
import { getOrAdd } from '../../base/collections';
import { replace, type Span, type SpanEdit } from '../../base/span';
import { isReference, type MelodyFile, type Pattern } from './generated/ast';
import type { PatternTree } from '../pattern';
import { TreeBuilder } from './pattern-trees';
import { linkLines } from './services';
import { syntaxFault } from './syntax-faults';

export interface NotationProblem {
  readonly rule: 'melody-syntax' | 'melody-symbol' | 'unknown-pattern' | 'invalid-pattern';
  readonly span: Span;
  readonly message: string;
  /** What the span was probably meant to be. */
  readonly replacement?: string;
}

export interface PatternDefinition {
  /** With its "$". */
  readonly name: string;
  readonly nameSpan: Span;
  /** The line's. */
  readonly span: Span;
  /** Undefined where the pattern, or one that it uses, has a fault. */
  readonly tree?: PatternTree;
  /** Where other patterns name it. */
  readonly uses: readonly Span[];
}

/** What the lines other than contours say. */
export interface Statements {
  readonly patterns: readonly PatternDefinition[];
  readonly problems: readonly NotationProblem[];
  /** Each line without a fault of syntax, in its regular spelling. */
  readonly tidyLines: readonly SpanEdit[];
}

const NOTATION_VERSION = 1;
const MOST_STATEMENTS = 2000;

/** Reads the lines of `text` that are not well-formed contours, with Langium. */
export async function readStatements(text: string, lines: readonly Span[]): Promise<Statements> {
  const textOf = (line: Span): string => text.slice(line.start, line.end);
  const problems: NotationProblem[] = [];
  const sound: Span[] = [];
  const brokenNames = new Set<string | undefined>();
  // Each line is parsed alone first, because the parser's recovery can lose all that follows a fault.
  for (const line of lines.slice(0, MOST_STATEMENTS)) {
    const fault = syntaxFault(textOf(line));
    if (fault) {
      const span = { start: line.start + fault.span.start, end: line.start + fault.span.end };
      problems.push({ rule: 'melody-syntax', span, message: fault.message });
      brokenNames.add(/^\s*(\$[\w-]+)/.exec(textOf(line))?.[1]);
    } else {
      sound.push(line);
    }
  }
  if (lines.length > MOST_STATEMENTS) {
    const message = `Over ${MOST_STATEMENTS} lines are patterns or faulty. From here on only contours are read`;
    problems.push({ rule: 'melody-syntax', span: lines[MOST_STATEMENTS], message });
  }

  const reader = new LinkedLines(await linkLines(sound.map(textOf)), sound, problems);
  reader.checkVersions();
  return {
    patterns: reader.definitions(brokenNames),
    problems,
    tidyLines: reader.tidyLines(textOf),
  };
}

/** A document of the sound lines alone, whose positions are mapped back to the whole text. */
class LinkedLines {
  constructor(
    private readonly file: MelodyFile,
    private readonly lines: readonly Span[],
    private readonly problems: NotationProblem[],
  ) {}

  checkVersions(): void {
    for (const { value, $cstNode } of this.file.versions) {
      if (value === NOTATION_VERSION) continue;
      const message = `This Intona reads version ${NOTATION_VERSION} of the notation, not version ${value}`;
      this.problems.push({ rule: 'melody-syntax', span: this.spanOf($cstNode), message });
    }
  }

  definitions(brokenNames: ReadonlySet<string | undefined>): PatternDefinition[] {
    const uses = this.findUses(brokenNames);
    const trees = new TreeBuilder((node, message) =>
      this.problems.push({ rule: 'invalid-pattern', span: this.spanOf(node.$cstNode), message }),
    );
    const names = new Set<string>();
    return this.file.patterns.map((pattern) => {
      const { name, $cstNode } = pattern;
      const nameSpan = this.spanOf(GrammarUtils.findNodeForProperty($cstNode, 'name'));
      if (names.has(name)) {
        this.problems.push({
          rule: 'invalid-pattern',
          span: nameSpan,
          message: `${name} is already defined`,
        });
      }
      names.add(name);
      const span = this.lineOf($cstNode);
      return { name, nameSpan, span, tree: trees.treeOf(pattern), uses: uses.get(pattern) ?? [] };
    });
  }

  tidyLines(textOf: (line: Span) => string): Statements['tidyLines'] {
    return [...this.file.versions, ...this.file.patterns].map(({ $cstNode }) => {
      const line = this.lineOf($cstNode);
      const comment = /!.*/s.exec(textOf(line))?.[0].trimEnd();
      return replace(line, comment ? `${tidyTokens($cstNode)} ${comment}` : tidyTokens($cstNode));
    });
  }

  private findUses(brokenNames: ReadonlySet<string | undefined>): Map<Pattern, Span[]> {
    const uses = new Map<Pattern, Span[]>();
    const names = this.file.patterns.map(({ name }) => name);
    for (const { pattern, $cstNode } of AstUtils.streamAllContents(this.file).filter(isReference)) {
      const [span, name] = [this.spanOf($cstNode), pattern.$refText];
      if (pattern.ref) {
        getOrAdd(uses, pattern.ref, () => []).push(span);
      } else if (!brokenNames.has(name)) {
        const nearest = closest(name, names);
        const replacement = distance(name, nearest) <= Math.ceil(name.length / 3) ? nearest : undefined;
        const advice = replacement ? `. Did you mean ${replacement}?` : '';
        const message = `No pattern in this file is named ${name}${advice}`;
        this.problems.push({ rule: 'unknown-pattern', span, message, replacement });
      }
    }
    return uses;
  }

  private lineOf(node: CstNode | undefined): Span {
    return this.lines[node?.range.start.line ?? 0];
  }

  private spanOf(node: CstNode | undefined): Span {
    const start = this.lineOf(node).start + (node?.range.start.character ?? 0);
    return { start, end: start + (node?.length ?? 0) };
  }
}

/** One space between terms, and none inside one. Letters that were written together stay together. */
function tidyTokens(statement: CstNode | undefined): string {
  const tokens = statement
    ? CstUtils.flattenCst(statement)
        .filter((token) => !token.hidden)
        .toArray()
    : [];
  let isInsideTerm = false;
  const spaced = tokens.map(({ text, offset }, index) => {
    const previous = tokens[index - 1];
    const continuesCode = index > 2 && previous.end === offset && /^[a-zA-Z=]{2}$/.test(previous.text + text);
    const isAttached = index === 0 || isInsideTerm || previous.text === '(' || /^[)?*+{]$/.test(text);
    isInsideTerm = /^[[{]$/.test(text) || (isInsideTerm && !/^[\]}]$/.test(text));
    return isAttached || continuesCode ? text : ` ${text}`;
  });
  return spaced.join('');
}
