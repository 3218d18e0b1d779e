import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { measureVoice, voiceOf } from '../../server/src/corpus/voice';
import { judge } from '../../server/src/judges/alignment';
import { moveBoundary } from '../../server/src/judges/alignment/move';
import { inferLayout } from '../../server/src/prosody/layout';
import { buildSpeeches } from '../../server/src/prosody/structure';
import { encodeWav } from '../../server/src/signal/wav';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { draftChanges } from '../../server/src/textgrid/editor/changes';
import { editGrid } from '../../server/src/textgrid/edit';
import { readGrid } from '../../server/src/textgrid/read';
import { applyEdits } from '../../server/src/base/span';
import { analyse } from '../signal/support';
import { grid, rowsOf } from '../support/grids';
import { forTraining } from '../support/takes';

type Row = [start: number, end: number, label: string];

const files = synthesiseCorpus({ files: 40, speakers: 1 });
const [unseen] = synthesiseCorpus({ files: 1, seed: 2, minDurationSec: 5 });
const phonesOf = (file) => rowsOf(file.grid().tiers.find(({ name }) => name === 'phones')) as Row[];
const soundOf = (samples: Float32Array) => analyse(encodeWav(samples, 16_000), { withCepstra: true });
const gridOf = (tiers: Record<string, (Row | [number, string])[]>) =>
  readGrid(
    grid(
      Object.entries(tiers).map(([name, rows]) => [
        name,
        rows.map((row) => `${row.slice(0, -1).join(' ')} "${row.at(-1)}"`),
      ]),
    ),
  );

function takeOf(tiers, sound = {}) {
  const data = gridOf(tiers);
  const [speech] = buildSpeeches(data, inferLayout(data, {}), {});
  const take = { path: 'x', speaker: '', config: {}, grid: data, speech, ...sound };
  return { ...take, voice: take.pitch && voiceOf([measureVoice(take)]) };
}

const train = (takes) =>
  judge.train(
    [0, 1, 2, 3, 4].map((fold) => takes.filter((_, at) => at % 5 === fold)),
    forTraining(),
  );
const shown = (panel, take) =>
  judge.assess(panel, take, 0).filter(({ suspicion }) => suspicion >= judge.threshold);
const moved = (rows: Row[], from: number, to: number) =>
  rows.map((row) => row.map((cell) => (cell === from ? to : cell)) as Row);

describe('with sound', () => {
  const phones = phonesOf(unseen);
  /** A long final inside the sentence, and the initial after it. */
  const at = phones.findIndex(
    ([start, end, label], index) =>
      index > 3 && /\d/.test(label) && end - start > 0.14 && /^([sxfcq]h?|p)$/.test(phones[index + 1][2]),
  );
  let [panel, sound] = [];
  beforeAll(async () => {
    const takes = [];
    for (const file of files) takes.push(takeOf({ phones: phonesOf(file) }, await soundOf(file.samples())));
    ({ model: panel } = train(takes));
    sound = await soundOf(unseen.samples());
  });

  test('right labels get no flag', () => {
    expect(shown(panel, takeOf({ phones }, sound))).toEqual([]);
  });

  test('a moved boundary gets one flag, whose fix mends it', () => {
    const right = phones[at][1];
    const wrong = Number((right - 0.08).toFixed(4));
    const take = takeOf({ phones: moved(phones, right, wrong) }, sound);
    const flags = shown(panel, take);
    expect(flags).toMatchObject([{ start: wrong, end: wrong, given: `${wrong}`, item: at }]);
    expect(Math.abs(Number(flags[0].suggested) - right)).toBeLessThan(0.015);
    const { reason, fix } = flags[0].explain();
    expect(reason).toMatch(/^The sound changes from .* ms later/);
    const mended = readGrid(applyEdits(take.grid.text, editGrid(take.grid, fix.changes)));
    expect(shown(panel, takeOf({ phones: rowsOf(mended.tiers[0]) }, sound))).toEqual([]);
  });

  const blanked = (label: string) => phones.toSpliced(at, 3, [phones[at][0], phones[at + 2][1], label]);

  test.each(['sil', '', 'spn'])('speech inside %j is found', (label) => {
    const flags = shown(panel, takeOf({ phones: blanked(label) }, sound));
    expect(flags).toMatchObject([{ start: phones[at][0], end: phones[at + 2][1], suggested: 'speech' }]);
    expect(flags[0].explain().reason).toMatch(/holds \d+ ms of voiced speech/);
  });

  test("another speaker's words, or a marked laugh, account for the sound in a pause", () => {
    const [start, end] = blanked('')[at];
    const over = (label: string) => [
      [0, start, ''],
      [start, end, label],
      [end, phones.at(-1)[1], ''],
    ];
    const heard = (tiers) =>
      shown(panel, takeOf(tiers, sound)).filter(({ suggested }) => suggested === 'speech');
    expect(heard({ 'Ann - phones': blanked(''), 'Bo - phones': over('a1') })).toEqual([]);
    expect(heard({ 'Ann - phones': blanked(''), 'Bo - phones': over('sil') })).toHaveLength(1);
    expect(heard({ phones: blanked('spn'), words: over('[laughter]') })).toEqual([]);
  });

  test('silence inside a phone is found', async () => {
    const samples = unseen.samples();
    const cut = (phones[at][0] + phones[at][1]) / 2;
    const [index, room] = [Math.round(16_000 * cut), [...samples.subarray(0, 1600)]];
    const paused = Float32Array.from([
      ...samples.subarray(0, index),
      ...room,
      ...room,
      ...room,
      ...room,
      ...samples.subarray(index),
    ]);
    const later = phones.map((row) =>
      row.map((cell) => (typeof cell === 'number' && cell > cut ? cell + 0.4 : cell)),
    );
    const flags = shown(panel, takeOf({ phones: later }, await soundOf(paused)));
    expect(flags).toMatchObject([{ item: at, suggested: 'pause' }]);
    expect(flags[0].explain().reason).toMatch(/^3\d\d ms of silence/);
  });

  test("another recording's labels get a flag or two, not one a boundary", async () => {
    const flags = shown(panel, takeOf({ phones }, await soundOf(files[0].samples())));
    expect(flags.map(({ suggested }) => suggested)).toContain('align again');
    expect(flags.length).toBeLessThanOrEqual(3);
  });

  test('any times give probabilities, and fixes that apply', () => {
    const time = fc.integer({ min: -50, max: 900 }).map((steps) => steps / 100);
    const label = fc.constantFrom('sil', 'spn', 'a1', 'sh', 'ong4', 'new');
    const ordered = fc
      .array(fc.tuple(fc.constantFrom(0.001, 0.01, 0.07, 0.3, 2), label), { minLength: 1 })
      .map((steps) => {
        let now = 0;
        return steps.map(([sec, text]) => [now, (now = Number((now + sec).toFixed(3))), text]);
      });
    fc.assert(
      fc.property(fc.oneof(ordered, fc.array(fc.tuple(time, time, label), { minLength: 1 })), (rows) => {
        const take = takeOf({ phones: rows }, sound);
        for (const verdict of judge.assess(panel, take, 0)) {
          expect(verdict.suspicion >= 0 && verdict.suspicion < 1).toBe(true);
          const { reason, fix } = verdict.explain();
          expect(reason).not.toMatch(/NaN|undefined/);
          draftChanges(take.grid, fix?.changes ?? []);
        }
      }),
    );
  });
});

describe('without sound', () => {
  const { model: panel, summary } = train(files.map((file) => takeOf({ phones: phonesOf(file) })));
  const phones = phonesOf(unseen);
  const lasting = (lengths: Record<number, number>) => {
    let now = 0;
    return phones.map(([start, end, label], index) => [now, (now += lengths[index] ?? end - start), label]);
  };

  test('only impossible lengths are shown', () => {
    expect(summary).toBe('from the lengths of phones alone');
    expect(shown(panel, takeOf({ phones }))).toEqual([]);
    expect(shown(panel, takeOf({ phones: lasting({ 4: 2 }) }))).toMatchObject([
      { item: 4, given: '2000 ms' },
    ]);
  });

  test('a run of squeezed syllables is one flag', () => {
    const { from } = takeOf({ phones }).speech.syllables[0].phones;
    const squeezed = Object.fromEntries([0, 1, 2, 3].map((step) => [from + step, 0.01]));
    expect(shown(panel, takeOf({ phones: lasting(squeezed) }))).toMatchObject([{ item: from }]);
  });

  test('a file is never judged by its own phones', () => {
    const long = phonesOf(synthesiseCorpus({ files: 1, minDurationSec: 90 })[0]);
    expect(train([takeOf({ phones: long })])).toEqual({ missing: expect.stringContaining('there are 0') });
  });
});

describe('a fix', () => {
  const phones: Row[] = [
    [0, 0.2, 'M'],
    [0.2, 0.5, 'AA1'],
    [0.5, 0.7, 'S'],
    [0.7, 1, 'IY1'],
  ];
  const words: Row[] = [
    [0, 0.5002, 'ma'],
    [0.5002, 1, 'see'],
  ];
  const endsAfter = (tiers, time: number) => {
    const take = takeOf(tiers);
    const fix = moveBoundary(take, 2, time);
    return (
      fix &&
      readGrid(applyEdits(take.grid.text, editGrid(take.grid, fix.changes))).tiers.map((tier) => [
        ...tier.ends,
      ])
    );
  };

  test('takes along the edges and breaks that lie on the boundary, but no tone', () => {
    const tiers = {
      phones,
      words,
      breaks: [
        [0.5, '1'],
        [1, '4'],
      ],
      tones: [[0.5, 'H*']],
      notes: [
        [0, 0.45, 'x'],
        [0.45, 1, ''],
      ],
    };
    expect(endsAfter(tiers, 0.4)).toEqual([[0.2, 0.4, 0.7, 1], [0.4, 1], [0.4, 1], [0.5], [0.45, 1]]);
  });

  test("leaves another speaker's tiers", () => {
    expect(
      endsAfter({ 'Ann - phones': phones, 'Ann - words': words, 'Bo - words': words }, 0.4).slice(1),
    ).toEqual([
      [0.4, 1],
      [0.5002, 1],
    ]);
  });

  test('is withheld where another tier could not follow', () => {
    expect(
      endsAfter(
        {
          phones,
          closure: [
            [0, 0.45, ''],
            [0.45, 0.5, 'x'],
            [0.5, 1, ''],
          ],
        },
        0.4,
      ),
    ).toBeUndefined();
  });
});
