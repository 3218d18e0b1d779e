import { describe, expect, test } from 'vitest';
import { lazy } from '../../server/src/base/collections';
import { applyEdits } from '../../server/src/base/span';
import { decodeModel, encodeModel } from '../../server/src/corpus/model-file';
import { measureVoice, voiceOf } from '../../server/src/corpus/voice';
import { judge, labeller } from '../../server/src/judges/prominence';
import { marksOf, UNLABELLED } from '../../server/src/judges/prominence/marks';
import { maximumMovement, melodicContour } from '../../server/src/judges/prominence/paper-features';
import { sliceTake } from '../../server/src/judges/stretches';
import { slipsFrom } from '../../server/src/judges/suspicion';
import { inferLayout } from '../../server/src/prosody/layout';
import { buildSpeeches } from '../../server/src/prosody/structure';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { editGrid } from '../../server/src/textgrid/edit';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { intona } from '../support/cli';
import { rowsOf } from '../support/grids';
import { forTraining } from '../support/takes';
import { filesOf, tempFolder } from '../support/temp';

const corpus = synthesiseCorpus({ files: 10, minDurationSec: 40 });
const [first] = corpus;

function takeOf(file, grid = file.grid(), config = {}) {
  const [speech] = buildSpeeches(grid, inferLayout(grid, config), config);
  const take = { path: file.stem, speaker: file.speaker, config, grid, speech, pitch: file.pitch() };
  return { ...take, voice: voiceOf([measureVoice(take)]) };
}

const tierOf = (kind, name, rows) => ({
  ...first.grid().tiers[0],
  kind,
  name,
  starts: rows.map((row) => row[0]),
  ends: rows.map((row) => row.at(-2)),
  labels: rows.map((row) => row.at(-1)),
});
const labelRows = rowsOf(first.grid().tiers.at(-1));
/** The first file with other tiers in place of its prominence tier. */
const withTiers = (...tiers) => ({ ...first.grid(), tiers: [...first.grid().tiers.slice(0, -1), ...tiers] });
const relabelled = (labelOf) =>
  withTiers(
    tierOf(
      'interval',
      'prominence',
      labelRows.map(([start, end, label], at) => [start, end, labelOf(label, at)]),
    ),
  );

const others = lazy(() => corpus.slice(1).map((file) => takeOf(file)));
const model = lazy(() => labeller.train(others(), forTraining()));
const assess = (take) =>
  judge.assess(
    {
      models: [model()],
      calibration: {
        slips: slipsFrom(3, (truth, given) => (truth === 1 || given === 1 ? 0 : 0.02)),
        sharpening: 0,
      },
    },
    take,
    0,
  );

describe("the paper's features", () => {
  const slopes = [1, -2, 0, 6, -8, 1].map((rangeSt) => ({ rangeSt, frames: 4 }));

  test('maximum movement is the signed speed of the widest slope', () => {
    expect([maximumMovement(slopes), maximumMovement([])]).toEqual([-2, 0]);
  });

  test('the contour is the widest run of three slopes', () => {
    expect(melodicContour(slopes)).toEqual([6, -8, 1]);
    expect(melodicContour(slopes.slice(0, 2))).toEqual([1, -2, 0]);
  });
});

describe('predict', () => {
  test('finds the prominent words of a new file, also after the model is saved', () => {
    const take = takeOf(first);
    const rows = labeller.predict(model(), take);
    const right = rows.filter(
      ({ label }, word) => (label === 'prominent') === take.speech.words[word].isProminent,
    );
    expect(rows.map(({ start }) => start)).toEqual(take.speech.words.map(({ start }) => start));
    expect(right.length / rows.length).toBeGreaterThan(0.88);
    const saved = decodeModel(Buffer.from(encodeModel('prominence', model())), 'prominence', labeller.schema);
    expect(labeller.predict(saved, take)).toEqual(rows);
  });

  test.each([
    ['absent', withTiers()],
    ['blank', relabelled(() => '')],
    ['wrong', relabelled((label) => ({ S: '0', 0: 'S' })[label] ?? '')],
  ])('is the same when the labels are %s', (_, grid) => {
    expect(labeller.predict(model(), takeOf(first, grid))).toEqual(labeller.predict(model(), takeOf(first)));
  });

  test('needs no more than a tier of words', () => {
    const grid = { ...first.grid(), tiers: [first.grid().tiers[0]] };
    const rows = labeller.predict(model(), { ...takeOf(first, grid), pitch: undefined, voice: undefined });
    expect(rows).toHaveLength(takeOf(first).speech.words.length);
    expect(rows.every(({ probability }) => probability > 0 && probability <= 1)).toBe(true);
  });
});

describe('the judge', () => {
  const trueRows = labelRows.filter(([, , label]) => label === 'S');
  const clearest = lazy(() =>
    assess(takeOf(first))
      .filter(({ given }) => given === 'S')
      .reduce((best, assessment) => (assessment.suspicion < best.suspicion ? assessment : best)),
  );
  const kept = lazy(() => trueRows.filter(([start]) => start !== clearest().start));
  const withGaps = (rows) =>
    [...rows, [first.grid().end]].flatMap((row, at) => {
      const from = rows[at - 1]?.[1] ?? 0;
      return [...(from < row[0] ? [[from, row[0], '']] : []), ...(row.length > 1 ? [row] : [])];
    });

  /** Applies the strongest assessment's fix. */
  function strongest(data) {
    const grid = readGrid(writeGrid(data, 'long'));
    const assessment = assess(takeOf(first, grid)).reduce((a, b) => (b.suspicion > a.suspicion ? b : a));
    const { reason, fix } = assessment.explain();
    const fixed = readGrid(applyEdits(grid.text, editGrid(grid, fix.changes)));
    return {
      ...assessment,
      reason,
      prominent: takeOf(first, fixed).speech.words.map((word) => word.isProminent),
    };
  }
  const truth = takeOf(first).speech.words.map((word) => word.isProminent);
  const pointsAt = (rows) => rows.map(([start, end]) => [(start + end) / 2, 'H*']);

  test('shows nothing where the labels are right', () => {
    expect(assess(takeOf(first)).filter(({ suspicion }) => suspicion >= judge.threshold)).toEqual([]);
  });

  test('finds a missing mark on its own interval, and says why', () => {
    const { start, end, item } = clearest();
    const found = strongest(relabelled((label, at) => (at === item ? '0' : label)));
    expect(found).toMatchObject({ start, end, item, given: '0', suggested: 'S', prominent: truth });
    expect(found.reason).toMatch(
      /is not marked as prominent here, but the syllable .*(st above|lasts \d+ ms)/,
    );
  });

  test('puts a missing mark into a tier that leaves plain syllables blank', () => {
    const found = strongest(withTiers(tierOf('interval', 'prominence', withGaps(kept()))));
    expect(found).toMatchObject({ given: 'plain', suggested: 'S', prominent: truth });
  });

  test('takes a mark that was typed a place too early for one slip, and moves it', () => {
    const all = assess(takeOf(first));
    const isSure = (own, given) => own?.given === given && own.suspicion < 2e-4;
    const at = all.findIndex((own, index) => isSure(own, 'S') && isSure(all[index - 1], '0'));
    const swapped = { [all[at - 1].item]: 'S', [all[at].item]: '0' };
    const slipped = trueRows.map((row) =>
      row[0] === all[at].start ? [all[at - 1].start, all[at - 1].end] : row,
    );
    for (const grid of [
      relabelled((label, item) => swapped[item] ?? label),
      withTiers(tierOf('interval', 'prominence', withGaps(slipped.map(([start, end]) => [start, end, 'S'])))),
    ]) {
      const shown = assess(takeOf(first, grid)).filter(
        (own) => !own.abstains && own.suspicion >= judge.threshold,
      );
      expect(shown).toHaveLength(1);
      const read = readGrid(writeGrid(grid, 'long'));
      const fixed = readGrid(applyEdits(read.text, editGrid(read, shown[0].explain().fix.changes)));
      expect(rowsOf(fixed.tiers.at(-1)).filter(([, , label]) => label === 'S')).toEqual(trueRows);
    }
  });

  test('gives the plain part of a word no share in the time of its marked syllable', () => {
    const all = assess(takeOf(first, withTiers(tierOf('interval', 'prominence', withGaps(trueRows)))));
    const coversMark = ({ start, end }) =>
      trueRows.some(([from, to]) => start < (from + to) / 2 && (from + to) / 2 < end);
    expect(all.filter(coversMark).map(({ given }) => given)).toEqual(trueRows.map(() => 'S'));
  });

  test('adds a missing pitch accent, and removes a surplus one', () => {
    expect(strongest(withTiers(tierOf('point', 'tones', pointsAt(kept()))))).toMatchObject({
      suggested: '*',
      prominent: truth,
    });
    const words = takeOf(first).speech.words;
    const flattest = assess(takeOf(first))
      .filter(({ start }) =>
        words.some(
          (word) =>
            word.start === start && !word.isProminent && word.syllables.to === word.syllables.from + 1,
        ),
      )
      .reduce((a, b) => (b.suspicion < a.suspicion ? b : a));
    const rows = [...trueRows, [flattest.start, flattest.end]].sort((a, b) => a[0] - b[0]);
    expect(strongest(withTiers(tierOf('point', 'tones', pointsAt(rows))))).toMatchObject({
      given: 'H*',
      suggested: 'plain',
      prominent: truth,
    });
  });

  test.each([
    ['blank labels', relabelled((label, at) => (at < 30 ? label : ''))],
    ['a long stretch without accents', withTiers(tierOf('point', 'tones', pointsAt(trueRows.slice(0, 4))))],
  ])('takes %s for work not yet done', (_, grid) => {
    const take = takeOf(first, grid);
    expect(marksOf(take).classes.at(-1)).toBe(UNLABELLED);
    expect(assess(take).length).toBeLessThan(60);
  });

  test('takes a short stretch of an unlabelled part for work not yet done, too', () => {
    const take = takeOf(first, withTiers(tierOf('point', 'tones', pointsAt(trueRows.slice(0, 4)))));
    const { classes } = marksOf(sliceTake(take, { start: 30, end: 35 }));
    expect(new Set(classes)).toEqual(new Set([UNLABELLED]));
  });

  test('shows nothing without F0', () => {
    const take = {
      ...takeOf(
        first,
        relabelled((label) => ({ S: '0', 0: 'S' })[label] ?? ''),
      ),
      pitch: undefined,
    };
    expect(new Set(assess(take).map(({ abstains }) => abstains))).toEqual(new Set([true]));
  });

  test('does not judge a lone file by its own labels', () => {
    expect(judge.train([[takeOf(first)], [], [], [], []], forTraining()).missing).toMatch(
      /outside the part that is judged/,
    );
  });
});

test("evaluate prints every row of the paper's table when there is audio", () => {
  const folder = tempFolder(filesOf(synthesiseCorpus({ files: 5, minDurationSec: 25 })));
  const [paper, ours] = intona(['evaluate', 'prominence', folder, '--format', 'json']).json();
  const f1 = Object.fromEntries([...paper.rows, ...ours.rows].map((row) => [row[0], row[3]]));
  expect(paper.rows.map((row) => typeof row[3])).toEqual(Array(11).fill('number'));
  // The synthetic voice makes prominent syllables 4 dB louder. Calling every word prominent gives about 30.
  expect(f1['Intensity features']).toBeGreaterThan(55);
  expect(f1['Best: syllables in context']).toBeGreaterThan(75);
});
