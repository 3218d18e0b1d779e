import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../server/src/base/errors';
import { decodeModel, encodeModel } from '../../server/src/corpus/model-file';
import { formatReviewFile, parseReviewFile } from '../../server/src/corpus/review-file';

describe('model files', () => {
  const model = {
    weights: Float32Array.of(9, 1.5, -2).subarray(1),
    words: new Map([['$', new Set([1])]]),
    floor: -Infinity,
  };
  const text = encodeModel('tone', model);
  const read = (content, kind = 'tone', schema = v.unknown()) =>
    decodeModel(Buffer.from(content), kind, schema);

  test('keep what JSON lacks, also after git has changed their line ends', () => {
    expect(read(text)).toEqual(model);
    expect(read(text.replaceAll('\n', '\r\n'))).toEqual(model);
  });

  test('keep their Sets once Vega-Lite is loaded', async () => {
    await import('vega-lite');
    expect(read(encodeModel('tone', model))).toEqual(model);
  });

  test('say what is wrong with them', () => {
    expect(() => read('hello')).toThrow('not an Intona model');
    expect(() => read(text, 'break')).toThrow('a tone model, not a break model');
    expect(() => read(text.replace('"version":2', '"version":3'))).toThrow('newer Intona');
    expect(() => read(text.slice(0, -9))).toThrow('damaged or incomplete');
    expect(() => read(text, 'tone', v.object({ floor: v.string() }))).toThrow('damaged at "floor"');
  });

  test('are refused after any byte has changed', () => {
    fc.assert(
      fc.property(fc.nat(text.length - 2), fc.integer({ min: 1, max: 255 }), (offset, flip) => {
        const bytes = Buffer.from(text);
        bytes[offset] ^= flip;
        expect(() => read(bytes)).toThrow(UserError);
      }),
    );
  });
});

describe('review files', () => {
  const decision = (file, start) => ({
    file,
    start,
    end: start,
    tier: 'Word',
    rule: 'suspect-break',
    label: '0',
  });
  const [a, b] = [decision('a.TextGrid', 1), decision('b.TextGrid', 0.5)];

  test('version 1 reads as written', () => {
    const text =
      '{"intonaReview":1}\n{"file":"a.TextGrid","start":1,"end":1,"tier":"Word","rule":"suspect-break","label":"0"}\n';
    expect(parseReviewFile(text)).toEqual({ decisions: [a], strays: [] });
    expect(formatReviewFile(parseReviewFile(text))).toBe(text);
  });

  test('keep both sides of a git conflict, and lines that they do not understand', () => {
    const text = [
      '<<<<<<< ours',
      JSON.stringify(b),
      '=======',
      JSON.stringify(a),
      '>>>>>>> theirs',
      '{"file": "cut',
    ].join('\r\n');
    expect(parseReviewFile(formatReviewFile(parseReviewFile(text)))).toEqual({
      decisions: [a, b],
      strays: [{ line: 4, text: '{"file": "cut' }],
    });
  });
});
