import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Edit, Language, Parser, Query, type Point, type Range, type Tree } from 'web-tree-sitter';
import { editBetween, type Span } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { decodeUnicode, type SourceText } from '../../corpus/source-text';
import type { Workspace } from '../../corpus/workspace';
import { excerptAround, MAX_WHOLE_LENGTH } from './excerpt';

const GRAMMAR = 'syntaxes/tree-sitter-textgrid';
/** Parsing and querying pause this often, so that diagnostics and hovers never wait for them. */
const SLICE_MS = 5;
const QUERY_CHUNK_LENGTH = 8192;
const MAX_KEPT_TREES = 6;

export interface Capture extends Span {
  readonly name: string;
}

/**
 * tree-sitter's view of open grids: parsed on demand, and again only where the text has changed.
 * Its indices are UTF-16 units, although its typings say bytes.
 */
export class SyntaxTrees {
  private readonly trees = new LRUCache<string, { source: SourceText; tree: Tree }>({
    max: MAX_KEPT_TREES,
    dispose: ({ tree }) => tree.delete(),
  });
  /** One parser serves all documents, and a tree must outlive its query, so requests take turns. */
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly parser: Parser,
    private readonly queries: Readonly<Record<'highlights' | 'folds', Query>>,
  ) {}

  static async load(assets: Pick<Workspace, 'readAsset'>): Promise<SyntaxTrees> {
    await Parser.init({ wasmBinary: assets.readAsset('dist/web-tree-sitter.wasm') });
    const language = await Language.load(assets.readAsset(`${GRAMMAR}/tree-sitter-textgrid.wasm`));
    const query = (name: string): Query =>
      new Query(language, decodeUnicode(assets.readAsset(`${GRAMMAR}/queries/${name}.scm`)));
    const queries = { highlights: query('highlights'), folds: query('folds') };
    return new SyntaxTrees(new Parser().setLanguage(language), queries);
  }

  /** The highlight captures that overlap a span, outer before inner. */
  highlights(annotation: Annotation, span: Span): Promise<Capture[]> {
    return this.withTree(annotation, [span], (tree) => capture(this.queries.highlights, tree, span));
  }

  /** Tiers and items; in a large grid, tiers only. */
  folds(annotation: Annotation): Promise<Span[]> {
    const whole = { start: 0, end: annotation.text.length };
    return this.withTree(annotation, [], async (tree) =>
      whole.end <= MAX_WHOLE_LENGTH
        ? capture(this.queries.folds, tree, whole)
        : tree.rootNode.namedChildren
            .filter((node) => node.type.endsWith('_tier'))
            .map((node) => ({ start: node.startIndex, end: node.endIndex })),
    );
  }

  /** For each offset, the nodes around it, innermost first. */
  enclosing(annotation: Annotation, offsets: readonly number[]): Promise<Span[][]> {
    const spans = offsets.map((offset) => ({ start: offset - 1, end: offset + 1 }));
    return this.withTree(annotation, spans, async (tree) =>
      offsets.map((offset) => {
        const around: Span[] = [];
        for (let node = tree.rootNode.namedDescendantForIndex(offset); node; node = node.parent) {
          const { startIndex: start, endIndex: end, type } = node;
          if (type === 'label' || type === 'tier_name') around.push({ start: start + 1, end: end - 1 });
          around.push({ start, end });
        }
        return around.filter(({ start, end }) => start <= offset && offset <= end);
      }),
    );
  }

  forget(path: string): Promise<unknown> {
    return this.inTurn(async () => this.trees.delete(path));
  }

  /** Lends a tree that is complete at least in the `wanted` spans. */
  withTree<T>(annotation: Annotation, wanted: readonly Span[], use: (tree: Tree) => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      if (annotation.text.length <= MAX_WHOLE_LENGTH) return use(await this.wholeTree(annotation));
      const ranges = excerptAround(annotation.grid, wanted).map((span) => rangeOf(annotation, span));
      const tree = await this.parse(annotation.text, undefined, ranges);
      try {
        return await use(tree);
      } finally {
        tree.delete();
      }
    });
  }

  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async wholeTree(source: SourceText): Promise<Tree> {
    const known = this.trees.get(source.path);
    if (known?.source.text === source.text) return known.tree;
    known?.tree.edit(treeEdit(known.source, source));
    const tree = await this.parse(source.text, known?.tree);
    this.trees.set(source.path, { source, tree });
    return tree;
  }

  private async parse(text: string, oldTree?: Tree, includedRanges?: Range[]): Promise<Tree> {
    for (;;) {
      const deadline = performance.now() + SLICE_MS;
      // A parse that its callback has stopped goes on from there in the next call.
      const progressCallback = (): boolean => performance.now() > deadline;
      const tree = this.parser.parse(text, oldTree, { includedRanges, progressCallback });
      if (tree) return tree;
      await yieldToOthers();
    }
  }
}

async function capture(query: Query, tree: Tree, span: Span): Promise<Capture[]> {
  const captures: Capture[] = [];
  for (let from = span.start; from < span.end; from += QUERY_CHUNK_LENGTH) {
    const to = Math.min(span.end, from + QUERY_CHUNK_LENGTH);
    for (const { name, node } of query.captures(tree.rootNode, { startIndex: from, endIndex: to })) {
      const isFromEarlierChunk = from > span.start && node.startIndex < from;
      if (!isFromEarlierChunk) captures.push({ name, start: node.startIndex, end: node.endIndex });
    }
    await yieldToOthers();
  }
  return captures;
}

function treeEdit(before: SourceText, after: SourceText): Edit {
  const { start, end: oldEnd, text } = editBetween(before.text, after.text);
  const newEnd = start + text.length;
  return new Edit({
    startIndex: start,
    oldEndIndex: oldEnd,
    newEndIndex: newEnd,
    startPosition: pointAt(before, start),
    oldEndPosition: pointAt(before, oldEnd),
    newEndPosition: pointAt(after, newEnd),
  });
}

function rangeOf(source: SourceText, { start, end }: Span): Range {
  return {
    startIndex: start,
    endIndex: end,
    startPosition: pointAt(source, start),
    endPosition: pointAt(source, end),
  };
}

function pointAt(source: SourceText, offset: number): Point {
  const { line, character } = source.positionAt(offset);
  return { row: line, column: character };
}
