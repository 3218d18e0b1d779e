import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../server/src/base/errors';
import { decodeModel, encodeModel } from '../../../server/src/corpus/model-file';
import { embeddingSchema } from '../../../server/src/models/embedding/model';
import { frequentSegments } from '../../../server/src/models/embedding/segments';
import { trainEmbedding } from '../../../server/src/models/embedding/train';
import { contourVector, prosVec } from '../../../server/src/models/embedding/vectors';

const model = trainEmbedding(['b=C', 'aBc'], { dimensions: 4 });
const bytesOf = (content) => Buffer.from(encodeModel('melody', content));

/** Undefined where the file is refused with a message. */
function read(bytes) {
  try {
    return decodeModel(bytes, 'melody', embeddingSchema);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

test('a damaged file is refused, or reads as it was written', () => {
  const bytes = bytesOf(model);
  expect(read(bytes)).toEqual(model);
  fc.assert(
    fc.property(fc.nat(bytes.length), fc.nat(30), fc.uint8Array({ maxLength: 4 }), (at, lost, junk) => {
      const damaged = Buffer.concat([bytes.subarray(0, at), junk, bytes.subarray(at + lost)]);
      expect(read(damaged) ?? model).toEqual(model);
    }),
  );
});

test('a file with a right checksum and any content is refused, or gives finite vectors', () => {
  const oneValue = fc.tuple(fc.nat(model.vectors.length - 1), fc.float());
  const changes = fc.oneof(
    oneValue.map(([at, value]) => ({ vectors: model.vectors.with(at, value) })),
    fc.string().map((segment) => ({ segments: model.segments.with(0, segment) })),
    fc.dictionary(
      fc.constantFrom(...Object.keys(model)),
      fc.anything({ withTypedArray: true, withMap: true }),
    ),
  );
  fc.assert(
    fc.property(changes, (change) => {
      const accepted = read(bytesOf({ ...model, ...change }));
      if (!accepted) return;
      const cosines = frequentSegments(accepted, 3, 2).flatMap(({ neighbours }) =>
        neighbours.map(({ cosine }) => cosine),
      );
      const values = [...contourVector(accepted, 'b=CzZ'), ...prosVec(accepted, 'aBc'), ...cosines];
      expect(values.filter((value) => !Number.isFinite(value))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test('in the starter model, the nearest segments to a rise are rises, and to a fall falls', () => {
  const starter = read(readFileSync('media/starter-melody.model'));
  const isRise = (segment) => /[a-z]/.test(segment[0]);
  for (const { segment, neighbours } of frequentSegments(starter, 6, 2)) {
    expect(neighbours.map((near) => isRise(near.segment))).toEqual(Array(2).fill(isRise(segment)));
  }
});
