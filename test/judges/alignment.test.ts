import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { measureVoice, voiceOf } from '../../server/src/corpus/voice';
import { judge } from '../../server/src/judges/alignment';
import { inStepWithSound, lagOf } from '../../server/src/judges/alignment/lag';
import { retime } from '../../server/src/judges/alignment/retime';
import { clamp } from '../../server/src/base/numbers';
import { retimingOf, writtenUtterance } from '../../server/src/judges/alignment/realign';
import { decode, FLAT_START } from '../../server/src/models/aligner/decode';
import { isCommonPause } from '../../server/src/prosody/labels';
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
  judge.assess(panel, take, 0).filter(({ suspicion, abstains }) => !abstains && suspicion >= judge.threshold);
const moved = (rows: Row[], from: number, to: number) =>
  rows.map((row) => row.map((cell) => (cell === from ? to : cell)) as Row);

describe('with sound', () => {
  const phones = phonesOf(unseen);
  /** A long final inside the sentence, and the initial after it. */
  const at = phones.findIndex(
    ([start, end, label], index) =>
      index > 3 && /\d/.test(label) && end - start > 0.14 && /^([sxfcq]h?|p)$/.test(phones[index + 1][2]),
  );
  const takes = [];
  let [panel, sound] = [];
  beforeAll(async () => {
    for (const file of files) takes.push(takeOf({ phones: phonesOf(file) }, await soundOf(file.samples())));
    ({ model: panel } = train(takes));
    sound = await soundOf(unseen.samples());
  });

  test('right labels get no flag', () => {
    expect(shown(panel, takeOf({ phones }, sound))).toEqual([]);
  });

  test('a stretch without phones has nothing to judge, in training too', () => {
    const silent = { ...takes[0], speech: { ...takes[0].speech, phones: [], syllables: [] } };
    expect(train(takes.slice(0, 10)).assess(silent, 0)).toEqual([]);
  });

  test('labels that all lie late are said to, and are moved only in the files that have them', () => {
    const late = takes.map((take, index) => {
      const rows = phonesOf(files[index]).map(([start, end, label]) => [
        start && start + 0.07,
        end + 0.07,
        label,
      ]);
      return takeOf({ phones: rows }, { pitch: take.pitch, energyDb: take.energyDb, cepstra: take.cepstra });
    });
    expect([lagOf(takes), lagOf(late.slice(0, 2))]).toEqual([0, 0]);
    expect(train(late).summary).toMatch(/the labels lie about [678]0 ms after their sounds throughout$/);
    const lag = lagOf(late);
    expect(inStepWithSound(takes[0], lag)).toBe(takes[0]);
    const [moved, right] = [inStepWithSound(late[0], lag), takes[0]].map(
      ({ speech }) => speech.syllables[2].start,
    );
    expect(moved).toBeCloseTo(right, 1.6);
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

  test('the boundary inside a phone that is written twice may lie anywhere', () => {
    const [start, end, label] = phones[at];
    for (const cut of [start + 0.01, end - 0.01]) {
      const twice = phones.toSpliced(at, 1, [start, cut, label], [cut, end, label]);
      const assessed = judge.assess(panel, takeOf({ phones: twice }, sound), 0).map(({ given }) => given);
      expect(assessed).toContain(`${end}`);
      expect(assessed).not.toContain(`${cut}`);
    }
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
    expect(flags[0].explain().reason).toMatch(/^There is a pause between "ing2" and "ch"/);
  });

  test('silence inside a word, where no pause can be added, is found too', async () => {
    const [start, end] = phones[at];
    const samples = unseen.samples();
    const cut = Math.round(8000 * (start + end));
    const paused = Float32Array.from([
      ...samples.subarray(0, cut),
      ...new Float32Array(9600),
      ...samples.subarray(cut),
    ]);
    const later = phones.map((row) =>
      row.map((cell) => (typeof cell === 'number' && cell >= end ? cell + 0.6 : cell)),
    );
    const words = [
      [0, later[1][0], ''],
      [later[1][0], later.at(-1)[0], 'long'],
      [later.at(-1)[0], later.at(-1)[1], ''],
    ];
    const flags = shown(panel, takeOf({ words, phones: later }, await soundOf(paused)));
    expect(flags.some((flag) => flag.start <= end + 0.6 && flag.end >= start)).toBe(true);
  });

  test('a habit of all the files is still found, named and mended', () => {
    const late = (rows: Row[]) => moved(rows, rows.at(-1)[0], rows.at(-1)[1] - 0.01);
    const { model } = train(
      takes.map(({ grid, pitch, energyDb, cepstra }) =>
        takeOf({ phones: late(rowsOf(grid.tiers[0])) }, { pitch, energyDb, cepstra }),
      ),
    );
    const flags = shown(model, takeOf({ phones: late(phones) }, sound));
    expect(flags.map((flag) => flag.explain().habit)).toEqual(['final vowels run into silence']);
    expect(Math.abs(Number(flags[0].suggested) - phones.at(-1)[0])).toBeLessThan(0.04);
  });

  test('the physical cues need no other file', () => {
    const take = takeOf({ phones: moved(phones, phones.at(-1)[0], phones.at(-1)[1] - 0.01) }, sound);
    const { model, summary } = train([take]);
    expect(summary).toBe('from the physical cues alone');
    expect(shown(model, take)).toMatchObject([{ item: phones.length - 2 }]);
  });

  test('aligning again keeps every label, in order, whatever the times', () => {
    const shifts = fc.array(fc.constantFrom(0, 0, 0.004, -0.03, 0.08, -0.2, 0.3), {
      minLength: phones.length,
      maxLength: phones.length,
    });
    const spoken = (tier) => tier.labels.filter((label) => !isCommonPause(label));
    fc.assert(
      fc.property(shifts, fc.subarray([0, phones.length - 1]), (secs, dropped) => {
        const ends = phones
          .map(([, end], index) => Number(clamp(end + secs[index], 0.001, phones.at(-1)[1]).toFixed(4)))
          .sort((a, b) => a - b);
        const rows = phones
          .map(([, , label], index) => [ends[index - 1] ?? 0, ends[index], label])
          .filter(([start, end], index) => end > start && !dropped.includes(index));
        const take = takeOf({ phones: rows, copy: rows }, sound);
        const path = decode(writtenUtterance(take), FLAT_START);
        const changes = retime(take, retimingOf(take, path), true);
        const [own, copy] = readGrid(applyEdits(take.grid.text, editGrid(take.grid, changes))).tiers;
        expect(spoken(own)).toEqual(spoken(take.grid.tiers[0]));
        expect([own.starts[0], own.ends.at(-1)]).toEqual([rows[0][0], rows.at(-1)[1]]);
        expect([...own.starts].slice(1)).toEqual([...own.ends].slice(0, -1));
        expect(rowsOf(copy)).toEqual(rowsOf(own));
      }),
      { numRuns: 60 },
    );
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
        for (const assessment of judge.assess(panel, take, 0)) {
          expect(assessment.suspicion >= 0 && assessment.suspicion < 1).toBe(true);
          const { reason, fix } = assessment.explain();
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
  const tiersAfter = (tiers, times: Record<number, [number, number]>, mayPush = false) => {
    const take = takeOf(tiers);
    const retiming = new Map(
      Object.entries(times).map(([phone, [start, end]]) => [Number(phone), { start, end }]),
    );
    const changes = retime(take, retiming, mayPush);
    return changes && readGrid(applyEdits(take.grid.text, editGrid(take.grid, changes))).tiers;
  };
  const endsAfter = (tiers, time: number, mayPush = false) =>
    tiersAfter(tiers, { 1: [0.2, time], 2: [time, 0.7] }, mayPush)?.map((tier) => [...tier.ends]);
  const labelsAfter = (...args: Parameters<typeof tiersAfter>) =>
    tiersAfter(...args).map((tier) =>
      rowsOf(tier)
        .map((row) => `${row.at(-1)}|${row.at(-2)}`)
        .join(' '),
    );

  test("a syllable's edge inside a phone does not end up just off the phone's own", () => {
    const syllables = [
      [0, 0.56, 'mas'],
      [0.56, 1, 'see'],
    ];
    expect(endsAfter({ phones, syllables }, 0.65)[1]).toEqual([0.65, 1]);
  });

  test('a new pause goes on the words too, and a break stays with the speech before it', () => {
    expect(labelsAfter({ phones, words, breaks: [[0.5, '1']] }, { 1: [0.2, 0.35], 2: [0.55, 0.7] })).toEqual([
      'M|0.2 AA1|0.35 |0.55 S|0.7 IY1|1',
      'ma|0.35 |0.55 see|1',
      '1|0.35',
    ]);
  });

  test("a pause may open at either end, and is spelt as the tier's others are", () => {
    const tiers = {
      phones: phones.with(2, [0.5, 0.7, 'sp']),
      words: [
        [0, 0.5, 'ma'],
        [0.5, 0.7, ''],
        [0.7, 1, 'E'],
      ],
    };
    expect(labelsAfter(tiers, { 0: [0.1, 0.2], 3: [0.7, 0.9] })).toEqual([
      'sp|0.1 M|0.2 AA1|0.5 sp|0.7 IY1|0.9 sp|1',
      '|0.1 ma|0.5 |0.7 E|0.9 |1',
    ]);
    expect(labelsAfter(tiers, { 1: [0.2, 0.6], 2: [0.6, 0.6], 3: [0.6, 1] })).toEqual([
      'M|0.2 AA1|0.6 IY1|1',
      'ma|0.6 E|1',
    ]);
  });

  test('a tier that keeps its pauses inside its words does so with a new one', () => {
    const tiers = {
      phones: [...phones, [1, 1.2, 'sp'], [1.2, 1.5, 'AY1']],
      words: [
        [0, 0.5, 'ma'],
        [0.5, 1.2, 'see'],
        [1.2, 1.5, 'I'],
      ],
    };
    expect(labelsAfter(tiers, { 1: [0.2, 0.35], 2: [0.55, 0.7] })[1]).toBe('ma|0.55 see|1.2 I|1.5');
  });

  test('an aligner may push a tier that is in the way', () => {
    const closure = [
      [0, 0.35, ''],
      [0.35, 0.5, 'x'],
      [0.5, 1, ''],
    ];
    expect(endsAfter({ phones, closure }, 0.3, true)[1]).toEqual([0.25, 0.3, 1]);
  });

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
