import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { quietWork } from '../../server/src/base/work';
import { Corpus } from '../../server/src/corpus/corpus';
import { fixablePaths } from '../../server/src/service/check/fixes';
import { melodyLibrary } from '../../server/src/service/melody';
import { describeCorpus } from '../../server/src/service/overview/overview';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { grid, tier } from '../support/grids';
import { liveAnalysis, memoryHost, ROOT } from '../support/memory-host';
import { filesOf } from '../support/temp';

const CLEAN = tier('0 0.40 "a"', '0.40 1 "b"');
const GAP = tier('0 0.40 "a"', '0.45 1 "b"');
const OVERLAP = tier('0 0.40 "a"', '0.35 1 "b"');
const SPOKEN = filesOf(synthesiseCorpus({ files: 12, speakers: 1 }));

function textOnly(files: Record<string, string>, fold?: (path: string) => string) {
  const host = memoryHost(files, fold);
  const live = liveAnalysis(host);
  live.analysis.listens = false;
  return { ...host, ...live };
}

describe("a worker's result that arrives late", () => {
  test.each([
    ['an edit', (live) => live.type('a.TextGrid', OVERLAP), ['interval-overlap']],
    ['an edit that mends the file', (live) => live.type('a.TextGrid', CLEAN), []],
    ['a save', (live) => live.save('a.TextGrid', OVERLAP), ['interval-overlap']],
  ])('loses to %s', async (_, change, rules) => {
    const live = textOnly({ 'a.TextGrid': GAP, 'b.TextGrid': GAP });
    const held = live.hold('checkText');
    const running = live.run();
    const release = await held;
    await change(live);
    release();
    await running;
    expect([live.rules('a.TextGrid'), live.rules('b.TextGrid')]).toEqual([rules, ['interval-gap']]);
  });

  test('does not bring back a file that has gone', async () => {
    const live = textOnly({ 'a.TextGrid': GAP, 'b.TextGrid': CLEAN });
    const held = live.hold('checkText');
    const running = live.run();
    const release = await held;
    await live.save('a.TextGrid');
    release();
    await running;
    expect([live.analysis.findings(), live.analysis.inventory.gridCount]).toEqual([[], 1]);
  });

  test('loses to a text that was unsaved before the run began, until that is closed', async () => {
    const live = textOnly({ 'a.TextGrid': GAP });
    await live.type('a.TextGrid', CLEAN);
    await live.run();
    expect(live.rules('a.TextGrid')).toEqual([]);
    live.corpus.setClosed(live.path('a.TextGrid'));
    await live.analysis.recheck(live.path('a.TextGrid'));
    expect(live.rules('a.TextGrid')).toEqual(['interval-gap']);
  });

  test("does not put the old text's findings on sound, or its tiers, back", async () => {
    const name = 'speaker-a/001.TextGrid';
    const host = memoryHost({ ...SPOKEN, [name]: grid({ phones: ['0 60 "a"'] }) });
    const live = liveAnalysis(host);
    const held = host.hold('survey');
    const running = live.run();
    const release = await held;
    await live.type(name, SPOKEN[name]);
    release();
    await running;
    await live.analysis.recheck(live.path(name));
    expect(live.rules(name)).not.toContain('audio-length-mismatch');
    expect(describeCorpus(live.analysis, String).inferences).toContainEqual(
      expect.objectContaining({ subject: 'words', value: '"words"', ground: 'its name, in 12 files' }),
    );
  });

  test('leaves the voices of a later survey in place', async () => {
    const host = memoryHost(SPOKEN);
    const { analysis, corpus, path } = liveAnalysis(host);
    const held = host.hold('survey');
    const earlier = analysis.survey(quietWork(), false);
    const release = await held;
    const later = await analysis.survey(quietWork(), true);
    release();
    await earlier;
    const first = path('speaker-a/001.TextGrid');
    expect(corpus.entry(first).voices).toBe(later.voices.get(first));
  });
});

test('a recheck ends with the latest text, when the file changes while its sound is loaded', async () => {
  const name = 'speaker-a/001.TextGrid';
  const host = memoryHost(SPOKEN);
  const live = liveAnalysis(host);
  const held = host.hold('sound');
  const first = live.type(name, SPOKEN[name]);
  const release = await held;
  live.corpus.setOpen(live.path(name), () => grid({ phones: ['0 60 "a"'] }));
  release();
  await first;
  expect(live.rules(name)).toContain('audio-length-mismatch');
});

test("a failure of the machine is not cached, and a file's own fault stays reported", async () => {
  const host = memoryHost({ ...SPOKEN, 'speaker-a/002.wav': 'not sound' });
  const unusable = async () => {
    const live = liveAnalysis(host);
    await live.run();
    return live.analysis
      .findings()
      .flatMap(({ rule, file }) => (rule === 'unusable-audio' ? live.corpus.nameOf(file) : []));
  };
  const [first, second] = ['001', '002'].map((stem) => join('speaker-a', `${stem}.TextGrid`));
  host.workspace.failing.set(join(ROOT, 'speaker-a/001.wav'), 'too many open files');
  expect(await unusable()).toEqual([first, second]);
  host.workspace.failing.clear();
  expect(await unusable()).toEqual([second]);
  expect(await unusable()).toEqual([second]);
});

test('the overview and the neighbours follow files and tiers that come and go, without training anew', async () => {
  const files = filesOf(synthesiseCorpus({ files: 40, speakers: 1 }));
  const live = liveAnalysis(memoryHost(files));
  const library = melodyLibrary(live.corpus);
  live.analysis.followers.push({ afterSurvey: (survey, work) => library.build(survey, work) });
  await live.run();
  const state = async (name: string) => {
    await library.follow(live.path(name), quietWork());
    const { gridCount, inferences } = describeCorpus(live.analysis, String);
    const withWords = parseInt(/\d+/.exec(inferences.find(({ subject }) => subject === 'words').ground)[0]);
    const indexed = new Set(library.tables('phrase').map(({ path }) => path));
    return [gridCount, withWords, indexed.size];
  };
  const name = 'speaker-a/002.TextGrid';
  expect(await live.save(name)).toBe(false);
  expect(await state(name)).toEqual([39, 39, 39]);
  expect(await live.save(name, files[name])).toBe(false);
  expect(await state(name)).toEqual([40, 40, 40]);
  expect(await live.save(name, grid({ phones: ['0 0.5 "n"', '0.5 1 "a1"'] }))).toBe(false);
  expect(await state(name)).toEqual([40, 39, 40]);
});

test('the first file with a kind of label starts its training', async () => {
  const live = liveAnalysis(memoryHost({ 'a.TextGrid': CLEAN }));
  await live.run();
  const breaks = () => live.analysis.models.find(({ rule }) => rule === 'suspect-break').status;
  expect(breaks()).toBe('unused');
  expect(await live.save('a.TextGrid', SPOKEN['speaker-a/001.TextGrid'])).toBe(true);
  expect(breaks()).toBe('waiting');
  expect(await live.save('a.TextGrid', SPOKEN['speaker-a/002.TextGrid'])).toBe(false);
});

describe('a file has one key', () => {
  const MISCOUNTED = CLEAN.replace('size = 2', 'size = 3');
  const likeMacOs = (path: string) => path.normalize().toLowerCase();

  test.each([
    ['composed accents', 'e\u0301te\u0301/e\u0301.TextGrid', '\xe9t\xe9/\xe9.TextGrid'],
    ['another letter case', 'Ann/Take.TextGrid', 'ann/take.textgrid'],
  ])('when it is opened with %s', async (_, stored, opened) => {
    const live = textOnly({ [stored]: MISCOUNTED }, likeMacOs);
    await live.type(opened, MISCOUNTED);
    await live.run();
    await live.analysis.recheck(live.path(opened));
    expect(live.analysis.findings().map(({ file }) => file)).toEqual([join(ROOT, stored)]);
    expect(fixablePaths(live.analysis.findings()).map((path) => live.corpus.isOpen(path))).toEqual([true]);
  });

  test('when the watcher spells it otherwise, as it changes and goes', async () => {
    const live = textOnly({ 'Take.TextGrid': CLEAN, 'b.TextGrid': CLEAN }, likeMacOs);
    await live.run();
    await live.save('take.TextGrid', GAP);
    expect(live.analysis.results.paths).toEqual([join(ROOT, 'Take.TextGrid')]);
    await live.save('TAKE.TextGrid');
    expect(live.analysis.results.paths).toEqual([]);
  });

  test('when a command names it in two spellings', () => {
    const roots = [ROOT, join(ROOT.toUpperCase(), 'take.TextGrid')];
    expect(new Corpus(memoryHost({ 'Take.TextGrid': CLEAN }, likeMacOs), roots).files.grid).toHaveLength(1);
  });

  test('and two files stay two, where the disk tells their names apart', async () => {
    const live = textOnly({ 'a.TextGrid': CLEAN });
    await live.run();
    await live.save('A.TextGrid', GAP);
    expect([live.rules('a.TextGrid'), live.rules('A.TextGrid')]).toEqual([[], ['interval-gap']]);
  });
});
