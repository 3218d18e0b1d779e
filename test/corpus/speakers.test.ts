import { describe, expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { parseConfig } from '../../server/src/corpus/config-file';
import { Speakers } from '../../server/src/corpus/speakers';
import { matchPattern, plainPath } from '../../server/src/corpus/speakers/pattern';

/** Every combination: `{a,b}/x_{1,2}` gives four paths. The speaker's alternatives stand in `<>`. */
function expand(template) {
  const group = /[{<]([^{}<>]*)[}>]/.exec(template);
  if (!group) return [{ path: `/data/corpus/${template}.TextGrid`, speaker: undefined }];
  return group[1].split(',').flatMap((choice) =>
    expand(template.replace(group[0], choice).replaceAll('$', group[0][0] === '<' ? choice : '$$')).map(
      (file) => ({
        ...file,
        speaker: group[0][0] === '<' ? choice : file.speaker,
      }),
    ),
  );
}

function speakersOf(files, evidence = {}) {
  return new Speakers({
    grids: () => files.map(({ path }) => path),
    config: () => ({}),
    wordsOf: () => undefined,
    namedIn: () => [],
    voiceOf: async () => undefined,
    ...evidence,
  });
}

function expectRight(files, speakers) {
  expect(files.map(({ path }) => speakers.of(path))).toEqual(files.map(({ speaker = 'corpus' }) => speaker));
}

test.each([
  '<ann,bob>/{1,2,3}',
  '<ann,bob>/TextGrid/{1,2,3}',
  'grids/<ann,bob>/{1,2,3}',
  '<F12,M5>/{sentence_modes,alignment and H_Placement}/$_{A1,A2}_{1,2}',
  '<F12>/{foo,bar}/$_{A1,A2}_{1,2}',
  '{read,spontaneous}/<ann,bob>/{1,2,3}',
  '{foo,bar}/<spk1,spk2>/{1,2,3}',
  '<ann,bob>/{session1,session2,2019-03-01}/{1,2,3}',
  '<ann,bob>/{$-monday,$-friday}/{1,2}',
  '<F12,F5,M4>_{A0131,A0221,MDC1}_{1,2}',
  '{foo,bar}/<F12,M4>_{a,b}',
  'contour_<1072,1323>_{1,2,3}_{1,2,3}',
  '{item1,item2}_<ann,bob>_{1,2}',
  'take_{1,2,3}_speaker_<07,08>',
  '<p225,p226>_{001,002,003}',
  '<ann,bob>_{s01,s02,s03}',
  'BAC009<S0150,S0252>W{0001,0002,0003}',
  '<SSB0005,SSB0009>{0001,0002,0003,0004,0005}',
  '<s01,s02,s11>m16f{1,2}',
  '<03,08>a0{1,2,3,4,5}Fa',
  '<rl,sb>{001,002,003}',
  '{train,test}/{dr1,dr2}/<fcjf0,mdab0>/{sa1,sa2}',
  '<61,121>/{$0,$1}/$-$0-{0000,0001,0002}',
  'arctic_{a,b}{0001,0002,0003,0004,0005}',
  '{000001,000002,001001,002002}',
  'LJ{001,002,003}-{0001,0002,0003}',
  '{train,dev}/utt_{1,2,3}',
  'db/<ann,bob>_ses/{1,2}_bndl/x',
  '<ann,bob>_{day1,day2}/{1,2}',
  '<Alto-1,Alto-2,Bass-1>#{newboy,云烟成雨}/{0000,0001}',
  '<ann,bob>/{1,2,3}/labels',
  'exp2_<01,02>_cond{1,2,3,4,5}',
  '<ann,bob>{1,2,3}{,-token,-palign}',
  '<19>/198/$-198-{0001,0002}',
  '<19>-{198,227}-{0001,0002,0003,0004,0005}',
  '<19,26,27>-198-{0001,0002}',
  '<103,1034>_{1241,1242}_000001_00000{1,2}',
  '03-01-0{1,2,3,4,5}-01-0{1,2}-01-<01,02,03>',
  'train/<ann,bob>/{1$,2$}/$-1$-{1,2,3,4,5}',
  '<id10001,id10002>/{$x,$y}/{1,2}',
])('the speakers of %s', (template) => {
  const files = expand(template);
  expectRight(files, speakersOf(files));
});

test("EMU's bundles are no speakers", () => {
  const files = ['003', '010', '012'].flatMap((item) =>
    expand(`0000_ses/<msajc,fabcd>${item}_bndl/$${item}`),
  );
  expectRight(files, speakersOf(files));
});

test.each([
  ['Session1/Ses01{F,M}_{impro01,script01_1}_<F,M>00{0,1}', 'Ses01-$'],
  ['{male}/<01,02>/{1,2,3} {female}/<01,02>/{1,2,3}', undefined],
  ['{control}_<01,02>_{1,2,3} {patient}_<01,02>_{1,2,3}', undefined],
])('a speaker of %s has a name in two parts, which can be stated', (templates, name) => {
  const files = templates.split(' ').flatMap((template) =>
    expand(template).map(({ path, speaker }) => ({
      path,
      speaker: (name ?? `${/\w+/.exec(template)[0]}-$`).replace('$', speaker),
    })),
  );
  const speakers = speakersOf(files);
  expectRight(files, speakers);
  const { config } = parseConfig(JSON.stringify({ speakers: speakers.guesses[0].pattern }));
  const stated = speakersOf(files, { config: () => config });
  expect(files.map(({ path }) => stated.stated(path))).toEqual(files.map(({ speaker }) => speaker));
});

test('a part of the name is no speaker where the files that share it name different people', () => {
  const files = expand('{north,south}-{1,2,3,4}');
  expectRight(files, speakersOf(files, { namedIn: (path) => [/\d/.exec(path)[0]] }));
});

test('a speaker may have files at several depths', () => {
  const files = ['<ann,cy>/{1,2}', '<bob>/{foo,bar}/{1,2}'].flatMap(expand);
  expectRight(files, speakersOf(files));
});

test('files of one name that say the same are an item, and no speaker', () => {
  const files = expand('{banana,apple,cherry}_{1,2,3,4}');
  expectRight(files, speakersOf(files, { wordsOf: (path) => /\w+(?=_)/.exec(path)[0] }));
});

describe('the voices', () => {
  const heard = async (files, registers, timbres = undefined) => {
    const random = new Random(3);
    const voiceOf = (speaker) => ({
      registerSt: random.normal(registers[speaker] ?? 5, 0.8),
      timbre: timbres && Array.from({ length: 12 }, () => random.normal(timbres[speaker] ?? 0, 1)),
    });
    const byPath = new Map(files.map(({ path, speaker }) => [path, voiceOf(speaker)]));
    const speakers = speakersOf(files, { voiceOf: async (path) => byPath.get(path) });
    await speakers.listen();
    return speakers;
  };

  test.each([
    '{foo,bar}/<ann,bob>/{1,2,3,4,5}',
    '<ann,bob>/{foo,bar}/{1,2,3,4,5}',
    '{foo,bar,baz}_<ann,bob>_{1,2,3}',
    'exp_<101,102>_{1,2,3}_{1,2}',
    '<101,102>{001,002,003,004,005}',
    '<101,102>_{1,2,3,4}',
  ])('settle %s', async (template) => {
    const files = expand(template);
    const speakers = await heard(files, { ann: 13, bob: 3, 101: 13, 102: 3 });
    expectRight(files, speakers);
    speakers.forget();
    expectRight(files, speakers);
  });

  test.each(['{emma,ulysses,dracula,beloved}_{1,2,3,4,5,6,7,8}', '{w1,w2,w3,w4,w5,w6,w7,w8}/{1,2,3,4}'])(
    'show that %s is one person',
    async (template) => {
      const files = expand(template);
      expectRight(files, await heard(files, {}));
    },
  );

  test('tell two folders of one person from two people of one F0, by their timbre', async () => {
    const tasks = expand('{foo,bar}/{1,2,3,4,5,6,7,8}');
    expectRight(tasks, await heard(tasks, {}, {}));
    const people = expand('<ann,bo>/{1,2,3,4,5,6,7,8}');
    expectRight(people, await heard(people, {}, { ann: 1.3 }));
  });

  test.each([
    '<ann,bo,cy>/{1$,2$,3$}/{1,2,3,4,5}',
    '{1}/1_{1,2,3,4,5,6} {2}/2_{1,2,3,4,5,6} {3}/3_{1,2,3,4,5,6}',
  ])('show that the innermost folders of %s are chapters', async (templates) => {
    const files = templates.split(' ').flatMap(expand);
    expectRight(files, await heard(files, {}, { ann: 1.3, bo: -1.3 }));
  });

  test("take no counter for speakers where one person's tunes follow it", async () => {
    const tunes = expand('<101,102>{001,002,003,004,005,006,007,008}');
    const speakers = await heard(tunes, { 101: 7, 102: 3 });
    expect(new Set(tunes.map(({ path }) => speakers.of(path))).size).toBe(1);
  });

  test('leave alone folders of people who sound alike', async () => {
    const files = expand('<ann,bo,cy,di>/{1,2,3,4,5,6,7,8}');
    expectRight(files, await heard(files, {}));
  });
});

describe('intona.json', () => {
  test.each([
    ['{speaker}/*/*', 'a/ann/read/x_1.TextGrid', 'ann'],
    ['*_{speaker}_*', 'a/x_ann_1_2.TextGrid', 'ann'],
    ['{???}*', 'a/s0101a.TextGrid', 's01'],
    ['{speaker}#*', 'rl001.TextGrid', 'rl'],
    ['my (new) corpus/{speaker}/**', 'my (new) corpus/ann/a/b/x.TextGrid', 'ann'],
    ['{speaker}\\*.TextGrid', 'ann/x.TextGrid', 'ann'],
    ['{speaker}_*', 'ann_a/x.TextGrid', undefined],
  ])('%s in %s gives %s', (pattern, path, speaker) => {
    expect(matchPattern(pattern, plainPath(`/${path}`))).toBe(speaker);
  });

  test('a table wins, and files that it leaves out are inferred', () => {
    const files = expand('{a,b,c}/1');
    const speakers = speakersOf(files, { config: () => ({ speakers: { Ann: ['a/*', 'b/1'] } }) });
    expect(files.map(({ path }) => speakers.of(path))).toEqual(['Ann', 'Ann', 'c']);
  });

  test.each(['*_*', '{speaker', '{a}{b}'])('%s is refused', (speakers) => {
    expect(parseConfig(JSON.stringify({ speakers })).fault?.message).toContain(
      '"speakers" has the wrong value',
    );
  });

  test('each guess can be stated', () => {
    const files = ['<ann,cy>/{x_1,x_2,y_1,y_2}', '<bob>/{foo,bar}/{x_1,y_2}'].flatMap(expand);
    for (const { pattern, names } of speakersOf(files).guesses.filter((guess) => guess.pattern))
      files.forEach(
        ({ path }, at) => names[at] && expect(matchPattern(pattern, plainPath(path))).toBe(names[at]),
      );
  });
});
