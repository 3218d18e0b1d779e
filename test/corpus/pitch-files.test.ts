import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cancellation } from '../../server/src/base/cancel';
import { Corpus } from '../../server/src/corpus/corpus';
import { pointsOfTrack } from '../../server/src/corpus/pitch-files';
import { loadTakes } from '../../server/src/corpus/takes';
import { DiskCache } from '../../server/src/host/cache';
import { NodeWorkspace } from '../../server/src/host/workspace';
import { checkSound } from '../../server/src/service/check/sound';
import { frameTime } from '../../server/src/signal/acoustics';
import { encodeWav } from '../../server/src/signal/wav';
import { writePitchTier } from '../../server/src/textgrid/pitch-file';
import { analyse, encodePcm, fixture, tone } from '../signal/support';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

async function open(files, name = 'x.TextGrid') {
  const folder = tempFolder(files);
  const store = { workspace: new NodeWorkspace(), cache: new DiskCache(tempFolder()) };
  const entry = new Corpus({ ...store, jobs: undefined }, [folder]).entry(join(folder, name));
  const { annotation, sound, takes } = await loadTakes(
    { ...store, cancellation: new Cancellation() },
    entry,
    false,
  );
  return {
    takes,
    hz: takes.map(({ pitch }) => Math.round(pitch.hz[49])),
    findings: checkSound(annotation, sound, takes).map(({ rule, message }) => `${rule}: ${message}`),
  };
}

const level = (hz: number, end = 1) =>
  writePitchTier({
    start: 0,
    end,
    times: Array.from({ length: 9 }, (_, at) => (end * (at + 1)) / 10),
    hz: Array(9).fill(hz),
  });
const MONO = {
  'ann/x.wav': encodeWav(
    tone(() => 200, 1),
    16_000,
  ),
  'ann/x.TextGrid': grid({ words: ['0 1 "a"'] }),
};
const stereo = encodePcm(
  [tone((sec) => (sec < 0.6 ? 110 : 0), 1, 8000), tone((sec) => (sec > 0.4 ? 250 : 0), 1, 8000)],
  {
    container: 'RIFF',
    bytes: 2,
    rate: 8000,
  },
);
const DIALOGUE = {
  'x.wav': stereo,
  'x.TextGrid': grid({
    'Ann - words': ['0 0.4 ""', '0.4 1 "yes"'],
    'Bo - words': ['0 0.6 "no"', '0.6 1 ""'],
  }),
};
const tierOf = async (bytes: Uint8Array, options = {}, factor: (time: number) => number = () => 1) => {
  const { pitch, info } = await analyse(bytes, options);
  const points = pointsOfTrack(pitch, info.durationSec);
  return writePitchTier({ ...points, hz: points.hz.map((hz, at) => hz * factor(points.times[at])) });
};

test.each([
  ['f0', level(203), 203, undefined],
  ['f0', level(100), 100, undefined],
  ['f0', level(150), 200, /does not follow/],
  ['f0', level(203, 3), 200, /it lasts 3000 ms/],
  ['ann', level(150), 150, undefined],
  ['ann', level(150, 60), 200, /has F0 at 54/],
])('a PitchTier in %s is used only if it can be of this recording (%#)', async (folder, tier, hz, cause) => {
  const result = await open({ ...MONO, [`${folder}/x.PitchTier`]: tier }, 'ann/x.TextGrid');
  expect(result.hz).toEqual([hz]);
  expect(result.findings).toEqual(cause ? [expect.stringMatching(cause)] : []);
});

test("the mix's PitchTier leaves each speaker their channel, and a channel's is that speaker's alone", async () => {
  const mixed = await open({ ...DIALOGUE, 'x.PitchTier': await tierOf(stereo) });
  expect(mixed.hz).toEqual([250, 110]);
  expect(mixed.findings).toEqual([expect.stringContaining('named like x_ch2.PitchTier')]);
  const halved = await tierOf(stereo, { channel: 1 }, (time) => (time > 0.45 && time < 0.55 ? 0.5 : 1));
  for (const name of ['x_ch2.PitchTier', 'x.PitchTier'])
    expect(await open({ ...DIALOGUE, [name]: halved })).toMatchObject({ hz: [125, 110], findings: [] });
  expect((await open({ ...DIALOGUE, 'x_ch3.PitchTier': halved })).findings).toEqual([
    expect.stringContaining('on channel 3'),
  ]);
});

test.each([
  [{ Ann: 2, Bo: 1, Cy: 1 }, undefined],
  [{ Ann: 3, Bo: 1 }, /"Ann" channel 3, but the recording has 2 channels, so channel 2/],
  [{ Anne: 2, Bo: 1 }, /to "Anne" but none to this grid's "Ann"/],
])('the channels %j are checked against the grid and the recording', async (channels, fault) => {
  const { hz, findings } = await open({ ...DIALOGUE, 'intona.json': JSON.stringify({ channels }) });
  expect(hz).toEqual([250, 110]);
  expect(findings).toEqual(fault ? [expect.stringMatching(fault)] : []);
});

test('our PitchTier keeps its doubts without the recording, until a point is changed', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.integer({ min: 5000, max: 110_000 }), fc.nat(1)), { minLength: 3, maxLength: 40 }),
      fc.constantFrom(1, 0.5, 2),
      async (frames, factor) => {
        const track = {
          hz: Float32Array.from(frames, ([hz]) => hz / 100),
          doubtful: Uint8Array.from(frames, ([, mark]) => mark),
        };
        const points = pointsOfTrack(track, 1);
        const { takes } = await open({
          'x.TextGrid': MONO['ann/x.TextGrid'],
          'x.PitchTier': writePitchTier({ ...points, hz: points.hz.map((hz) => hz * factor) }),
        });
        expect(takes[0].pitch.doubtful.slice(0, frames.length)).toEqual(
          track.doubtful.map((mark) => (factor === 1 ? mark : 0)),
        );
      },
    ),
    { numRuns: 12 },
  ));

// Praat 6.3 reads this MP3 as 2.0489375 s, in which the right channel sets in at 1.066 s, not at 1 s.
test.each([
  [2, {}, 1, /original times, which are used/],
  [2.0489375, {}, 1.066, /Praat's times are used. They are 66 ms later/],
  [2.0489375, { mp3Clock: 'original' }, 1, undefined],
  [1.95, {}, 1, /set "mp3Clock"/],
])(
  "a grid that ends at %d s has its MP3's sound on its own clock (%j)",
  async (end, settings, onsetSec, remark) => {
    const files = {
      'x.mp3': fixture('stereo.mp3'),
      'x.TextGrid': grid({ 'Ann - words': [`0 ${end} "a"`] }),
      'intona.json': JSON.stringify({ channels: { Ann: 2 }, ...settings }),
    };
    const fromPraat = await tierOf(files['x.mp3'], { channel: 1, clock: 'praat' });
    for (const more of [{}, { 'x_ch2.PitchTier': fromPraat }]) {
      const { takes, findings } = await open({ ...files, ...more });
      expect(
        Math.abs(frameTime(takes[0].pitch.hz.findIndex((hz) => Math.abs(hz - 250) < 5)) - onsetSec),
      ).toBeLessThan(0.015);
      expect(findings).toEqual(remark ? [expect.stringMatching(remark)] : []);
    }
  },
);
