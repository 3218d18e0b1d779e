import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_WHOLE_LENGTH } from '../../../server/src/service/editing/excerpt';
import { readGrid } from '../../../server/src/textgrid/read';
import { writeGrid } from '../../../server/src/textgrid/write';
import { grid, tier } from '../../support/grids';
import { spansByReader, spansByTreeSitter, syntaxTrees } from '../../support/syntax';
import { annotated } from './support';

const FORMS = ['long', 'short', 'chronological'] as const;
const label = fc.string({
  unit: fc.constantFrom(...'a"\\! \n1<é中𝒶', 'item [1]:', 'TextTier'),
  maxLength: 6,
});
const tierOf = (kind, name: string, labels: string[]) => {
  const starts = labels.map((_, item) => item);
  return {
    kind,
    name,
    start: 0,
    end: 1e5,
    labels,
    starts,
    ends: starts.map((at) => (kind === 'point' ? at : at + 1)),
  };
};

// All grids have one path, so each parse is an incremental one from the grid before.
test('tree-sitter finds the tokens that the reader finds', () => {
  const tiers = fc.array(
    fc.tuple(fc.constantFrom('interval', 'point'), label, fc.array(label, { maxLength: 4 })),
    {
      minLength: 1,
      maxLength: 3,
    },
  );
  return fc.assert(
    fc.asyncProperty(
      tiers,
      fc.constantFrom(...FORMS),
      fc.constantFrom('\n', '\r\n', '\r'),
      async (parts, form, eol) => {
        const text = writeGrid({ start: 0, end: 1e5, tiers: parts.map((each) => tierOf(...each)) }, form);
        const { annotation } = annotated(text.replaceAll('\n', eol));
        expect(await spansByTreeSitter(annotation)).toEqual(spansByReader(annotation));
      },
    ),
    { numRuns: 300 },
  );
});

test('a stray or missing quote leaves later intervals whole', async () => {
  for (const broken of ['"5" nails"', '"a"b"', '"open']) {
    const { annotation, textOf } = annotated(tier(`0 1 ${broken}`, '1 2 "b"', '2 3 "c"', '3 4 "d"'));
    const folds = await (await syntaxTrees()).folds(annotation);
    expect(folds.slice(-2).map((span) => textOf(span).replace(/\s+/g, ' '))).toEqual([
      'intervals [3]: xmin = 2 xmax = 3 text = "c"',
      'intervals [4]: xmin = 3 xmax = 4 text = "d"',
    ]);
  }
});

test('highlights are given once each, across the slices of a query', async () => {
  const { annotation, text } = annotated(
    tier(...Array.from({ length: 400 }, (_, at) => `${at} ${at + 1} "中"`)),
  );
  const captures = await (await syntaxTrees()).highlights(annotation, { start: 0, end: text.length });
  expect(captures.filter(({ name }) => name === 'string')).toHaveLength(400);
  expect(captures.filter(({ name }) => name === 'label')).toHaveLength(401);
});

test.each(FORMS)('a large %s grid is parsed in excerpts', async (form) => {
  const labels = Array.from({ length: 20_000 }, (_, item) => `label ${item}`);
  const tiers = [tierOf('interval', 'a', labels), tierOf('point', 'b', []), tierOf('point', 'c', labels)];
  const { annotation, text, textOf } = annotated(writeGrid({ start: 0, end: 1e5, tiers }, form));
  expect(text.length).toBeGreaterThan(MAX_WHOLE_LENGTH);
  const trees = await syntaxTrees();
  const start = text.lastIndexOf('"label 12345"');

  const captures = await trees.highlights(annotation, { start, end: start + 3 });
  expect(captures.map((capture) => [capture.name, textOf(capture)])).toEqual([['string', '"label 12345"']]);
  const [around] = await trees.enclosing(annotation, [start + 2]);
  expect(around.slice(0, 2).map(textOf)).toEqual(['label 12345', '"label 12345"']);
  const tierSpans = form === 'chronological' ? [] : readGrid(text).tiers.map(({ span }) => span);
  expect(await trees.folds(annotation)).toEqual(tierSpans);
});

test('selection grows from a label to its interval and tier', async () => {
  const { annotation, cursor, grid: read } = annotated(grid({ words: ['0 1 "a"', '1 2 "k‸ite"'] }));
  const [around] = await (await syntaxTrees()).enclosing(annotation, [cursor]);
  const [words] = read.tiers;
  expect(around.slice(1, 4)).toEqual([words.labelSpan(1), words.itemSpan(1), words.span]);
});
