import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../server/src/base/errors';
import { Random } from '../../server/src/base/random';
import { applyEdits } from '../../server/src/base/span';
import { structureRules } from '../../server/src/rules/structure';
import { writeBinaryGrid } from '../../server/src/textgrid/binary';
import { readGridFile } from '../../server/src/textgrid/file';
import { formatGrid } from '../../server/src/textgrid/format';
import { readPitchFile, writePitchTier } from '../../server/src/textgrid/pitch-file';
import { readGrid } from '../../server/src/textgrid/read';
import { fixAll, problemsIn } from '../support/check-rule';
import { contentOf } from '../support/grids';
import { soundGrid } from './arbitraries';
import { damagedTexts } from './damage';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1500);

function damagedBytes(bytes: Uint8Array, random: Random) {
  const damaged = Buffer.from(random.below(3) === 0 ? bytes.subarray(0, random.below(bytes.length)) : bytes);
  for (let left = random.below(4); left > 0; left--)
    damaged[random.below(damaged.length)] = random.below(256);
  return damaged;
}

test('a damaged text gives a grid, findings inside the text, and fixes that come to an end', () => {
  for (const text of damagedTexts(ROUNDS)) {
    const file = readGridFile(Buffer.from(text));
    for (const { span } of problemsIn(structureRules, file)) {
      if (!(span.start >= 0 && span.start <= span.end && span.end <= text.length)) expect.fail(text);
    }
    for (const each of file.grid.tiers) {
      if (each.starts.length !== each.labels.length || each.ends.length !== each.labels.length)
        expect.fail(text);
    }
    try {
      fixAll(structureRules, file);
    } catch (error) {
      expect.fail(`${error.message.slice(0, 900)}\nfrom ${JSON.stringify(text)}`);
    }
  }
});

test('formatting a damaged text keeps its content, or is declined', () => {
  for (const text of damagedTexts(ROUNDS)) {
    const grid = readGrid(text);
    try {
      expect(contentOf(readGrid(applyEdits(text, formatGrid(grid)))), text).toEqual(contentOf(grid));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
});

test('damaged bytes give a grid, never an exception', () => {
  const random = new Random(1);
  for (const data of fc.sample(soundGrid, ROUNDS / 5)) {
    const binary = writeBinaryGrid(data);
    const wide = Buffer.from(`\ufeff${readGridFile(binary).grid.text}`, 'utf16le');
    for (const bytes of [binary, wide])
      expect(problemsIn(structureRules, readGridFile(damagedBytes(bytes, random)))).toBeInstanceOf(Array);
    const cut = readGridFile(binary.subarray(0, 12 + random.below(binary.length - 12)));
    expect(cut.grid.faults.some(({ isHarmless }) => !isHarmless)).toBe(true);
  }
});

test('a damaged F0 file gives rising times or a message', () => {
  const random = new Random(2);
  const pitchTier = Buffer.from(
    writePitchTier({ start: 0, end: 1, times: [0.1, 0.2, 0.3], hz: [100, 110, 120] }),
  );
  const pitch = Buffer.from(
    '"ooTextFile"\n"Pitch 1"\n0 1 2 0.01 0.005 600 2\n0.5 2 100 0.9 0 0\n0.1 1 0 0\n',
  );
  const binary = Buffer.concat([
    Buffer.from('ooBinaryFile\x09PitchTier'),
    Buffer.alloc(19),
    Buffer.of(2),
    Buffer.alloc(32, 0x40),
  ]);
  for (let round = 0; round < ROUNDS; round++) {
    try {
      const { times } = readPitchFile(damagedBytes(random.pick([pitchTier, pitch, binary]), random));
      expect(times.every((time, at) => at === 0 || time >= times[at - 1])).toBe(true);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
});
