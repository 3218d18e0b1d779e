import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Cancellation, Cancelled } from '../../server/src/base/cancel';
import { UserError } from '../../server/src/base/errors';
import { quietWork } from '../../server/src/base/work';
import { inBatches } from '../../server/src/corpus/jobs';
import { nodeHost } from '../../server/src/host';
import { DiskCache } from '../../server/src/host/cache';
import { NodeWorkspace } from '../../server/src/host/workspace';
import { tasks } from '../../server/src/service/models/tasks';
import { tempFolder } from '../support/temp';

describe('the cache', () => {
  const value = { hz: Float32Array.of(NaN, 120), folds: new Map([['a', 1]]) };

  test('gives back what it was given, and misses once a byte has changed', () => {
    const folder = tempFolder();
    const cache = new DiskCache(folder);
    const key = cache.key('stage', 1);
    cache.set(key, value);
    expect(cache.get(key)).toEqual(value);
    expect(cache.get(cache.key('stage', 2))).toBeUndefined();

    const bytes = readFileSync(join(folder, key));
    for (const damaged of [bytes.with(12, bytes[12] ^ 1), bytes.subarray(0, 10), Buffer.alloc(0)]) {
      writeFileSync(join(folder, key), damaged);
      expect(cache.get(key)).toBeUndefined();
    }
  });

  test('that cannot be written is a miss, not a failure', () => {
    const cache = new DiskCache(join(tempFolder({ file: '' }), 'file', 'cache'));
    cache.set('k', value);
    cache.trim();
    expect(cache.get('k')).toBeUndefined();
  });

  test('is trimmed oldest first, and only of its own entries', () => {
    const folder = tempFolder({ 'a/notes.txt': 'mine' });
    const cache = new DiskCache(folder);
    const keys = [0, 1, 2].map((age) => cache.key('stage', age));
    keys.forEach((key, age) => {
      cache.set(key, new Uint8Array(1000));
      utimesSync(join(folder, key), 1000 - age, 1000 - age);
    });
    cache.trim(2500);
    expect(keys.map((key) => cache.get(key) !== undefined)).toEqual([true, true, false]);
    expect(readFileSync(join(folder, 'a/notes.txt'), 'utf8')).toBe('mine');
  });
});

describe('the workspace', () => {
  const workspace = new NodeWorkspace();

  test('writes through a link, keeps the mode, and leaves nothing behind', () => {
    const folder = tempFolder({ real: 'old' });
    chmodSync(join(folder, 'real'), 0o640);
    symlinkSync('real', join(folder, 'link'));
    workspace.write(join(folder, 'link'), 'new');
    expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
    expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o640);
    expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
    expect(readdirSync(folder)).toEqual(['link', 'real']);
  });

  test('names the cause of a failure', () => {
    const folder = tempFolder({ file: '' });
    expect(() => workspace.read(join(folder, 'gone'))).toThrow(new UserError('no such file or directory'));
    expect(() => workspace.read(folder)).toThrow('it is a folder');
    expect(() => workspace.write(join(folder, 'file', 'x'), '')).toThrow(
      'cannot be written: not a directory',
    );
  });
});

describe('jobs', () => {
  test('keep their order, and one bad item costs only itself', async () => {
    const items = Array.from({ length: 40 }, (_, index) => index);
    const results = await inBatches({ width: 2 }, items, quietWork(), {
      stage: 'Doubling',
      batchSize: 7,
      run: async (batch) =>
        batch.includes(13) ? Promise.reject(new Error('crash')) : batch.map((item) => 2 * item),
      recover: (_, error) => error.message,
    });
    expect(results).toEqual(items.map((item) => (item === 13 ? 'crash' : 2 * item)));
  });

  test("bring a worker's refusals and cancellation back as such", async () => {
    const { jobs } = nodeHost();
    const cancellation = new Cancellation();
    const input = {
      name: 'break',
      model: null,
      entry: { path: join(tempFolder(), 'gone.TextGrid'), config: {} },
    };
    await expect(jobs.run(tasks.predict, input, cancellation)).rejects.toThrow(
      new UserError('no such file or directory'),
    );
    cancellation.cancel();
    await expect(jobs.run(tasks.predict, input, cancellation)).rejects.toThrow(Cancelled);
    await jobs.close();
  });
});
