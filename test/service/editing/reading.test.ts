import { describe, expect, test } from 'vitest';
import { Inventory, summariseGrid } from '../../../server/src/corpus/inventory';
import { boundaryNumbersAt } from '../../../server/src/service/editing/boundary';
import { suggestionsAt } from '../../../server/src/service/editing/completion';
import { explainLabel } from '../../../server/src/service/editing/explain';
import { hintsIn } from '../../../server/src/service/editing/hints';
import { outline } from '../../../server/src/service/editing/outline';
import { readGrid } from '../../../server/src/textgrid/read';
import { writeGrid } from '../../../server/src/textgrid/write';
import { grid, tier } from '../../support/grids';
import { annotated } from './support';

const SAMPLE = grid({ ORT: ['0 0.4 "red"', '0.4 65 " "'], tones: ['0.2 "H*"'] });
const inForm = (form) => annotated(writeGrid(readGrid(SAMPLE), form));

describe('the outline', () => {
  test.each(['long', 'short', 'chronological'])('lists tiers and their labels in %s form', (form) => {
    const entries = outline(inForm(form).annotation);
    expect(
      entries.map(({ name, detail, children }) => [
        name,
        detail,
        children.map((c) => `${c.name} ${c.detail}`),
      ]),
    ).toEqual([
      ['ORT', 'words, 2 intervals', ['red 0–0.4']],
      ['tones', 'tones, 1 point', ['H* 0.2']],
    ]);
    for (const { span, children } of entries) {
      expect(children.every((child) => child.span.start >= span.start && child.span.end <= span.end)).toBe(
        true,
      );
    }
  });

  test('lists a very long tier in stretches', () => {
    const rows = Array.from({ length: 5000 }, (_, item) => `${item} ${item + 1} "a"`);
    const [long, short] = outline(annotated(grid({ '': rows, notes: ['0 5000 "b"'] })).annotation);
    expect([long.name, long.children.length, long.children[1].name]).toEqual(['(tier 1)', 100, '50–1:40']);
    expect(short.children[0].name).toBe('b');
  });
});

describe('hints', () => {
  const texts = ({ annotation, text }, span = { start: 0, end: text.length }) =>
    hintsIn(annotation, span).map((hint) => hint.text);

  test('give durations and roles', () =>
    expect(texts(inForm('long'))).toEqual(['words', '400 ms', '64.6 s']));

  test('name the values of the short form, in the range only', () => {
    const short = inForm('short');
    const start = short.text.indexOf('0.2');
    expect(texts(short, { start: start - 2, end: short.text.length })).toEqual([
      'points:',
      'time:',
      'label:',
    ]);
  });
});

describe('linked numbers', () => {
  const linked = (marked: string) => {
    const { grid: read, cursor, spans } = annotated(marked);
    expect(boundaryNumbersAt(read, cursor) ?? []).toEqual(spans);
  };

  test('are the two of one boundary, from either side', () => {
    linked(tier('0 ⟦0.4‸⟧ "a"', '⟦0.4⟧ 1 "b"'));
    linked(tier('0 ⟦0.4⟧ "a"', '⟦‸0.4⟧ 1 "b"'));
  });

  test("are not those of a gap or a tier's edge", () => {
    linked(tier('0 0.4‸ "a"', '0.5 1 "b"'));
    linked(tier('0 0.4 "a"', '0.4 1‸ "b"'));
  });
});

describe('completion', () => {
  const suggest = (marked: string, config = {}, inventory?: Inventory) => {
    const { annotation, cursor, textOf } = annotated(marked, config);
    const found = suggestionsAt(annotation, cursor, inventory);
    return found && { ...found, replaced: textOf(found.span), texts: found.items.map((item) => item.text) };
  };

  test("offers the tier's labels by use, with quotes doubled", () =>
    expect(suggest(tier('0 1 "5"""', '1 2 "b"', '2 3 "b"', '3 4 "x‸y"'))).toMatchObject({
      replaced: 'xy',
      texts: ['b', '5""'],
    }));

  test("adds the corpus's labels and tier names", () => {
    const inventory = new Inventory();
    inventory.set('other', summariseGrid(readGrid(grid({ focus: ['0 1 "narrow"'] }))));
    expect(suggest(grid({ focus: ['0 1 "‸"'] }), {}, inventory).texts).toEqual(['narrow']);
    expect(suggest(grid({ 'fo‸': ['0 1 ""'] }), {}, inventory).texts).toEqual(['focus']);
  });

  test("adds the profile's labels, and leaves typos out", () => {
    const { items, texts } = suggest(grid({ tones: ['1 "L*"', '2 "H*"', '3 "L++H*"', '4 "‸"'] }));
    expect(texts.slice(0, 2)).toEqual(['L*', 'H*']);
    expect(texts).not.toContain('L++H*');
    expect(items.find(({ text }) => text === 'L-H%').meaning).toMatch(/continuation/);
  });

  test('offers only what intona.json allows', () =>
    expect(suggest(tier('0 1 "x"', '1 2 "‸"'), { labels: { allowed: { words: ['a'] } } }).texts).toEqual([
      'a',
    ]));

  test('turns a trigraph into its letter', () =>
    expect(suggest(tier('0 1 "a\\ct‸"'))).toMatchObject({ replaced: '\\ct', texts: ['ɔ'] }));

  test('offers nothing outside strings', () => expect(suggest(tier('0 1‸ "a"'))).toBeUndefined());
});

test('ToBI labels and trigraphs are explained, as inert text', () => {
  const { annotation, grid: read } = annotated(
    grid({ tones: ['1 "H* L-H%"'], breaks: ['1 "3p"'], words: ['0 1 "[\\ct](x)"', '1 2 "H*"'] }),
  );
  const [tones, breaks, words] = read.tiers.map((each) => explainLabel(annotation, each, 0));
  expect(tones).toMatch(/continuation rise[^]*peak accent[^]*low phrase accent[^]*high boundary tone/);
  expect(breaks).toMatch(/Break 3p.*hesitation/);
  expect(words).toContain('**\\[ɔ\\]\\(x\\)**');
  expect(explainLabel(annotation, read.tiers[2], 1)).toBeUndefined();
});
