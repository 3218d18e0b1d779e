import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Cancellation } from '../../server/src/base/cancel';
import { loadTakes } from '../../server/src/corpus/takes';
import { DiskCache } from '../../server/src/host/cache';
import { NodeWorkspace } from '../../server/src/host/workspace';
import { encodePcm, tone } from '../signal/support';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

/** Bo speaks on the left until 0.6 s, and Ann on the right from 0.4 s. Gives each one's F0 while both speak. */
async function overlappingHz(config) {
  const channels = [
    tone((sec) => (sec < 0.6 ? 110 : 0), 1, 8000),
    tone((sec) => (sec > 0.4 ? 250 : 0), 1, 8000),
  ];
  const folder = tempFolder({
    'x.wav': encodePcm(channels, { container: 'RIFF', bytes: 2, rate: 8000 }),
    'x.TextGrid': grid({
      'Ann - words': ['0 0.4 ""', '0.4 1 "yes"'],
      'Bo - words': ['0 0.6 "no"', '0.6 1 ""'],
    }),
  });
  const context = {
    workspace: new NodeWorkspace(),
    cache: new DiskCache(tempFolder()),
    cancellation: new Cancellation(),
  };
  const entry = {
    path: join(folder, 'x.TextGrid'),
    audioPath: join(folder, 'x.wav'),
    config,
    defaultSpeaker: '',
  };
  const { takes } = await loadTakes(context, entry, false);
  return Object.fromEntries(takes.map(({ speaker, pitch }) => [speaker, Math.round(pitch.hz[49])]));
}

test('each speaker gets the channel on which they are louder, unless intona.json names another', async () => {
  expect(await overlappingHz({})).toEqual({ Ann: 250, Bo: 110 });
  expect(await overlappingHz({ channels: { Ann: 1 } })).toEqual({ Ann: 110, Bo: 110 });
});
