import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { Cancellation, Cancelled } from '../../../server/src/base/cancel';
import { sum } from '../../../server/src/base/numbers';
import { Random } from '../../../server/src/base/random';
import { LETTERS } from '../../../server/src/melody/letters';
import {
  embeddingSchema,
  METHODS,
  PAPER_OPTIONS,
  vectorAt,
} from '../../../server/src/models/embedding/model';
import { word2vecText } from '../../../server/src/models/embedding/export';
import { SegmentedText } from '../../../server/src/models/embedding/segmentation';
import { trainEmbedding } from '../../../server/src/models/embedding/train';
import { dot, normalise } from '../../../server/src/models/embedding/vectors';
import { noiseTable } from '../../../server/src/models/embedding/word2vec';

function sentencesOf(codes, options) {
  const text = new SegmentedText(codes, { ...PAPER_OPTIONS, ...options }, new Cancellation());
  const sentences = [[]];
  text.read((tokens) =>
    tokens.forEach((token) => (token < 0 ? sentences.push([]) : sentences.at(-1).push(text.segments[token]))),
  );
  return { text, sentences: sentences.slice(0, -1) };
}

describe('segmentation', () => {
  const codes = fc.array(fc.string({ unit: fc.constantFrom(...LETTERS, ' ') }), { minLength: 1 });

  test('each pass covers each contour once, in pieces of legal length that cross no space', () => {
    fc.assert(
      fc.property(codes, fc.integer({ min: 1, max: 9 }), (contours, longestSegment) => {
        const { text, sentences } = sentencesOf(contours, { longestSegment, segmentations: 2 });
        expect(sentences.map((pieces) => pieces.join(''))).toEqual(
          [...contours, ...contours].map((code) => code.replaceAll(' ', '')),
        );
        sentences.forEach((pieces, index) => {
          const contour = contours[index % contours.length];
          expect(pieces.filter((piece) => piece.length > longestSegment || !contour.includes(piece))).toEqual(
            [],
          );
        });
        expect(text.tokenCount).toBe(sentences.flat().length);
      }),
    );
  });

  test('lengths are uniform, also in a contour longer than a chunk', () => {
    const { text } = sentencesOf(['a'.repeat(100_000)], { segmentations: 1 });
    expect(sum(text.segments.map((segment, token) => segment.length * text.counts[token]))).toBe(100_000);
    for (const count of text.counts) expect(count / text.tokenCount).toBeCloseTo(0.25, 1);
  });

  test('written segments can be kept, and rare ones dropped', () => {
    expect(sentencesOf(['ab C ab', 'd C'], { segmentations: 0, minCount: 2 }).sentences).toEqual([
      ['ab', 'C', 'ab'],
      ['C'],
    ]);
  });
});

test('the alias table draws each type by its count to the power 0.75', () => {
  fc.assert(
    fc.property(fc.uint32Array({ min: 1, max: 1e6, minLength: 1 }), (counts) => {
      const table = noiseTable(counts);
      const chances = new Float64Array(counts.length);
      counts.forEach((_, slot) => {
        const stay = table[2 * slot] / (2 ** 32 - 1);
        chances[slot] += stay / counts.length;
        if (stay < 1) chances[table[2 * slot + 1]] += (1 - stay) / counts.length;
      });
      const total = sum([...counts].map((count) => count ** 0.75));
      counts.forEach((count, type) => expect(chances[type]).toBeCloseTo(count ** 0.75 / total, 6));
    }),
  );
});

describe.each(METHODS)('%s', (method) => {
  // Two families of letters that never meet.
  const random = new Random(3);
  const codes = Array.from({ length: 400 }, (_, line) =>
    Array.from({ length: 12 }, () => random.pick(line % 2 ? 'abcdef' : 'ABCDEF')).join(''),
  );
  const options = { method, longestSegment: 3 };

  test.each([
    [50, 5],
    [7, 13],
  ])('segments with like contexts are near, in %d dimensions with %d negatives', (dimensions, negatives) => {
    const embedding = v.parse(embeddingSchema, trainEmbedding(codes, { ...options, dimensions, negatives }));
    const unit = (segment) => normalise(vectorAt(embedding, embedding.segments.indexOf(segment)).slice());
    expect(dot(unit('a'), unit('cd'))).toBeGreaterThan(dot(unit('a'), unit('CD')) + 0.3);
    expect(dot(unit('B'), unit('E'))).toBeGreaterThan(dot(unit('B'), unit('e')) + 0.3);
  });

  test('a seed fixes the vectors, whether or not progress is watched', () => {
    const train = (seed) => [...trainEmbedding(codes.slice(0, 20), { ...options, seed }).vectors];
    const watched = trainEmbedding(codes.slice(0, 20), { ...options, seed: 1 }, undefined, () => undefined);
    expect(train(1)).toEqual([...watched.vectors]);
    expect(train(1)).not.toEqual(train(2));
  });

  test('a single segment, repeated, still gives finite vectors', () => {
    expect(trainEmbedding(['a', 'a a a '.repeat(200)], options).vectors.every(Number.isFinite)).toBe(true);
  });

  test('it can be cancelled', () => {
    const cancellation = new Cancellation();
    expect(() => trainEmbedding(codes, options, cancellation, () => cancellation.cancel())).toThrow(
      Cancelled,
    );
  });
});

test('no letters are not enough evidence', () => {
  expect(() => trainEmbedding(['', ' '])).toThrow(/Not enough evidence/);
});

test('the export is word2vec text, to six decimals', () => {
  const value = fc.float({ min: -20_000, max: 20_000, noNaN: true });
  fc.assert(
    fc.property(fc.array(value, { minLength: 4, maxLength: 4 }), (values) => {
      const embedding = {
        dimensions: 2,
        segments: ['b', '=B'],
        counts: Uint32Array.of(2, 1),
        vectors: Float32Array.from(values),
      };
      const [a, b, c, d] = values.map((number) => number.toFixed(6));
      expect(new TextDecoder().decode(word2vecText(embedding))).toBe(`2 2\nb ${a} ${b}\n=B ${c} ${d}\n`);
    }),
  );
});
