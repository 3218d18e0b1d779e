import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { assessStretches, planFolds } from '../../server/src/judges/cross-fitting';
import { judge, labeller } from '../../server/src/judges/label';
import { labelledItems } from '../../server/src/judges/label/tiers';
import { sliceTake } from '../../server/src/judges/stretches';
import { synthesiseAccents } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';
import { grid as gridText } from '../support/grids';
import { foldsOf, forTraining, takeOf, takesAt } from '../support/takes';
import { filesOf, tempFolder } from '../support/temp';

const FILES = synthesiseAccents({ files: 60, plantEvery: 20 });
const named = (grid, name: string) => grid.tiers.find((tier) => tier.name === name);

/** Takes with the true F0. `change` gives each grid's tiers. */
function takesOf(change = (grid) => grid.tiers, files = FILES) {
  return files.map((file) =>
    takeOf(writeGrid({ ...file.grid(), tiers: change(file.grid()) }, 'short'), {
      path: `${file.stem}.TextGrid`,
      pitch: file.pitch(),
    }),
  );
}

/** Adds a tier `x` on the items of another. */
const withTier = (from: string, labelOf: (label: string, item: number, grid) => string) => (grid) => [
  ...grid.tiers,
  {
    ...named(grid, from),
    name: 'x',
    labels: named(grid, from).labels.map((label, item) => label && labelOf(label, item, grid)),
  },
];

function judged(takes, subject = 'accents') {
  const trained = judge.train(foldsOf(takes), forTraining({ subject }));
  if ('missing' in trained) throw new Error(trained.missing);
  const plan = planFolds(takes);
  return takes.flatMap((take) =>
    assessStretches(plan, take, (part, fold) => judge.assess(trained.model, part, fold)).map((own) => ({
      ...own,
      path: take.path,
    })),
  );
}
const shown = (assessments) =>
  assessments.filter(({ suspicion, abstains }) => !abstains && suspicion >= judge.threshold);
/** Those that are a hundred times more suspect than all the rest. */
function outstanding(assessments, count = 3) {
  const rest = assessments.map(({ suspicion }) => suspicion).sort((a, b) => b - a)[count];
  expect(rest).toBeLessThan(judge.threshold / 100);
  return assessments.filter(({ suspicion }) => suspicion > 100 * rest);
}
const placesOf = (assessments) => assessments.map(({ path, start }) => `${path} ${start}`);
const PLANTED = FILES.flatMap((file) =>
  file.planted() ? `${file.stem}.TextGrid ${file.planted().start}` : [],
);

describe('a tier of accents', () => {
  const assessments = judged(takesOf());

  test('has its wrong labels far above all others', () =>
    expect(placesOf(outstanding(assessments))).toEqual(PLANTED));

  test('gets a reason with measurements, a fix, both contours and examples from other files', () => {
    const [flag] = shown(assessments);
    const truth = named(FILES[0].trueGrid(), 'accents').labels[1];
    const { reason, fix, patterns, examples } = flag.explain();
    expect(reason).toMatch(/sounds more like .*\d (st|ms).*typically/);
    expect(fix.changes).toEqual([{ kind: 'setLabel', tier: 2, item: 1, label: truth }]);
    const peakOf = (points) =>
      Math.max(...points.filter(({ time }) => time > flag.start && time < flag.end).map(({ hz }) => hz));
    expect([flag.given, truth]).toEqual(['L*', 'H*']);
    expect(peakOf(patterns.suggested) / peakOf(patterns.given)).toBeGreaterThan(1.2);
    expect([...examples.given, ...examples.suggested].map(({ path }) => path !== flag.path)).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test('gets no support from a tier that spells it', () => {
    const suspicions = (all) => all.map(({ suspicion }) => suspicion);
    expect(suspicions(judged(takesOf(withTier('accents', (label) => label.toLowerCase()))))).toEqual(
      suspicions(assessments),
    );
  });

  test('does not deny a mark that it cannot hear', () => {
    let count = 0;
    const marked = judged(
      takesOf(
        withTier('accents', (label) => (label === 'H*' && count++ % 7 === 0 ? '!H*' : label)),
        synthesiseAccents({ files: 130 }),
      ),
      'x',
    );
    const downstepped = marked.filter(({ given }) => given === '!H*');
    expect(downstepped.length).toBeGreaterThanOrEqual(10);
    expect(shown(downstepped)).toEqual([]);
    expect(downstepped.some(({ abstains }) => abstains)).toBe(true);
  });

  test('leaves a rare label alone, and never suggests it', () => {
    const rare = judged(
      takesOf(withTier('accents', (label, item, grid) => (grid.end === FILES[1].grid().end ? 'X*?' : label))),
      'x',
    );
    expect(rare).toHaveLength(assessments.length - 2);
    expect(rare.flatMap(({ given, suggested }) => [given, suggested])).not.toContain('X*?');
  });
});

test("points in a lab's own codes are judged, with no other tier", () => {
  const asPoints = (grid) => {
    const { labels, starts, ends, ...tier } = named(grid, 'accents');
    const items = [...labels.keys()].filter((item) => labels[item]);
    const times = items.map((item) => (starts[item] + 2 * ends[item]) / 3);
    const codes = items.map((item) => ({ 'H*': 'peak!', 'L*': '_', 'L*+H': '/' })[labels[item]]);
    return [{ ...tier, kind: 'point', name: 'mine', starts: times, ends: times, labels: codes }];
  };
  const flags = outstanding(judged(takesOf(asPoints), 'mine'));
  expect(flags.map(({ path }) => path)).toEqual(PLANTED.map((place) => place.split(' ')[0]));
  expect(flags.every(({ start, end }) => start === end)).toBe(true);
  for (const flag of flags) {
    expect(flag.explain().reason).toMatch(/\d st/);
    expect(flag.explain().reason).not.toMatch(/its (start|end|first half)|across it|-\d/);
  }
});

test('one long recording is enough', () => {
  const files = synthesiseAccents({ files: 1, minDurationSec: 120, plantEvery: 1 });
  expect(shown(judged(takesOf(undefined, files))).map(({ start }) => start)).toEqual([
    files[0].planted().start,
  ]);
});

const random = new Random(1);
const wordAt = (grid, item: number) => {
  const words = named(grid, 'words');
  return words.labels[[...words.starts].indexOf(named(grid, 'accents').starts[item])];
};
test.each([
  ['random labels', withTier('accents', () => random.pick(['p', 'q', 'r'])), /little better than chance/],
  [
    'labels that only the words decide',
    withTier('accents', (_, item, grid) => (/^(Molly|Anna|Nina|Henry)/.test(wordAt(grid, item)) ? 'p' : 'q')),
    /little better than chance/,
  ],
  ['comments', withTier('accents', () => `note ${random.next()}`), /too varied/],
  ['a copy of the words', withTier('words', (label) => label.toUpperCase()), /spell what is said/],
  ['numbers', withTier('words', (_, item) => `w${item}`), /number its items/],
  ['one label', withTier('accents', () => 'p'), /two labels/],
])('a tier of %s is not judged, with the cause', (_what, change, cause) =>
  expect(() => judged(takesOf(change), 'x')).toThrow(cause),
);

test('a tier that names the speaker is not judged', () => {
  const takes = takesOf(withTier('accents', (_label, _item, grid) => (grid.end > 1.9 ? 'one' : 'other')));
  const named = takes.map((take) => ({ ...take, speaker: take.grid.tiers[3].labels[1] }));
  expect(() => judged(named, 'x')).toThrow(/follow the speaker/);
});

test("accents are judged though each speaker has a favourite, and a voice's height is no evidence", () => {
  const lastOf = (take) => named(take.grid, 'accents').labels.findLast(Boolean);
  const lastAlone = withTier('accents', (label, item, grid) =>
    item === named(grid, 'accents').labels.findLastIndex(Boolean) ? label : '',
  );
  const takes = takesOf(lastAlone, synthesiseAccents({ files: 90 }));
  const withFavourites = takes.map((take, at) => ({
    ...take,
    speaker: at % 4 === 0 ? 'all-round' : lastOf(take),
  }));
  expect(judged(withFavourites, 'x')).toHaveLength(takes.length);

  const [high, low] = [0, 1].map((own) =>
    takesOf(
      withTier('accents', () => 'pq'[random.next() < 0.15 ? 1 - own : own]),
      FILES.filter((_, at) => at % 2 === own),
    ).map(({ voice, ...take }) => ({
      ...take,
      speaker: String(own),
      voice: { ...voice, meanSt: voice.meanSt + 12 * own },
    })),
  );
  expect(() => judged([...high, ...low], 'x')).toThrow(/little better than chance/);
});

test("a shared tier's labels are not the listener's, even in a stretch where the listener says nothing", () => {
  const take = takeOf(
    gridText({
      words: ['0 1 "yes"', '1 5 ""', '5 6 "no"'],
      speaker: ['0 4 "Ann"', '4 6 "Bob"'],
      x: ['0 1 "rise"', '1 5 ""', '5 6 "fall"'],
    }),
  );
  const labelsOf = (part) => labelledItems(part, 'x').map(({ label }) => label);
  expect([labelsOf(take), labelsOf(sliceTake(take, { start: 3, end: 6 }))]).toEqual([['rise'], []]);
});

test('words, syllables, speakers and drafts are no subjects', () => {
  const copies = (grid) => [
    ...grid.tiers,
    ...['speaker', 'draft accents'].map((name) => ({ ...named(grid, 'accents'), name })),
  ];
  expect(judge.subjectsOf(takesOf(copies, FILES.slice(0, 1))[0])).toEqual(['accents']);
});

test('a stored model places and predicts the accents of new files, whatever they say', () => {
  const model = v.parse(
    labeller.schema,
    structuredClone(labeller.train(takesOf(), forTraining({ subject: 'accents' }))),
  );
  const files = synthesiseAccents({ files: 5, seed: 2 });
  const truth = files.flatMap((file) => {
    const { labels, starts } = named(file.grid(), 'accents');
    return labels.flatMap((label, item) => (label ? `${starts[item]} ${label}` : []));
  });
  const wrong = (grid) =>
    grid.tiers.with(2, { ...grid.tiers[2], labels: grid.tiers[2].labels.map((label) => label && 'L*') });
  for (const change of [wrong, (grid) => grid.tiers.slice(0, 2)]) {
    const predictions = takesOf(change, files).flatMap((take) => labeller.predict(model, take));
    expect(predictions.map(({ start, label }) => `${start} ${label}`)).toEqual(truth);
  }
});

describe('drafts', () => {
  const draftsOf = (model, take) => labeller.draft(model, take, labeller.predict(model, take));
  const rowsOf = ({ labels, starts }) =>
    labels.flatMap((label, item) => (label ? `${starts[item]} ${label}` : []));

  test('fill the half of a long recording that is left to do', () => {
    const files = synthesiseAccents({ files: 1, minDurationSec: 120 });
    const halved = (grid) =>
      grid.tiers.with(2, {
        ...grid.tiers[2],
        labels: grid.tiers[2].labels.map((label, item) => (grid.tiers[2].starts[item] < 60 ? label : '')),
      });
    const takes = takesOf(halved, files);
    const drafts = draftsOf(labeller.train(takes, forTraining({ subject: 'accents' })), takes[0]);
    expect(
      drafts.filter(({ isLabelled }) => !isLabelled).map(({ start, label }) => `${start} ${label}`),
    ).toEqual(rowsOf(named(files[0].grid(), 'accents')).filter((row) => Number.parseFloat(row) >= 60));
  });

  test('are placed by the sound alone in grids without a transcript', async () => {
    const heard = (change, files) =>
      takesAt(
        tempFolder(
          filesOf(
            files.map((file) => ({ ...file, grid: () => ({ ...file.grid(), tiers: change(file.grid()) }) })),
          ),
        ),
      );
    const alone = (grid) => [named(grid, 'accents')];
    const blank = (grid) => [
      { ...named(grid, 'accents'), labels: named(grid, 'accents').labels.map(() => '') },
    ];
    const model = labeller.train(await heard(alone, FILES), forTraining({ subject: 'accents' }));
    const files = synthesiseAccents({ files: 10, seed: 2 });
    const drafts = (await heard(blank, files)).map((take) => draftsOf(model, take));
    expect(drafts.filter(({ length }) => length === 0)).toEqual([]);
    const isRight = drafts.flatMap((own, file) => {
      const { starts, ends, labels } = named(files[file].grid(), 'accents');
      return own.map(({ start, end, label }) =>
        labels.some((truth, item) => truth === label && starts[item] < end && ends[item] > start),
      );
    });
    expect(isRight.filter(Boolean).length / isRight.length).toBeGreaterThan(0.8);
  });

  test('give an utterance one tune, as each labelled file has, even where it holds a pause', () => {
    const tuned = (grid) => {
      const { starts, ends, labels, ...tier } = named(grid, 'words');
      const [from, to] = [starts[labels.findIndex(Boolean)], ends[labels.findLastIndex(Boolean)]];
      const tune = named(grid, 'accents').labels.findLast(Boolean);
      return [
        named(grid, 'words'),
        { ...tier, name: 'tune', starts: [0, from, to], ends: [from, to, grid.end], labels: ['', tune, ''] },
      ];
    };
    const model = labeller.train(takesOf(tuned), forTraining({ subject: 'tune' }));
    const paused = (grid) => [{ ...named(grid, 'words'), labels: named(grid, 'words').labels.with(2, '') }];
    const [take] = takesOf(paused, FILES.slice(0, 1));
    expect([take.speech.phrases.length, draftsOf(model, take).length]).toEqual([2, 1]);
  });

  test('need fewer labels than flags do', () => {
    const takes = takesOf(undefined, synthesiseAccents({ files: 14 }));
    expect(() => judged(takes)).toThrow(/40 labels are needed/);
    expect(labeller.train(takes, forTraining({ subject: 'accents' })).labels.toSorted()).toEqual([
      'H*',
      'L*',
      'L*+H',
    ]);
  });
});
