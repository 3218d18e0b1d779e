import { beforeAll, describe, expect, test } from 'vitest';
import { mean } from '../../../server/src/base/numbers';
import { Random } from '../../../server/src/base/random';
import { decodeModel, encodeModel } from '../../../server/src/corpus/model-file';
import { measureVoice, voiceOf } from '../../../server/src/corpus/voice';
import { judge, labeller } from '../../../server/src/judges/break';
import { segment } from '../../../server/src/languages/mandarin/segmentation';
import { synthesiseCorpus } from '../../../server/src/synthesis/example';
import { breaksOf, crossJudge, FORMS, gridInForm, takeOf, withBreaks } from '../../support/breaks';
import { grid } from '../../support/grids';
import { foldsOf, forTraining } from '../../support/takes';

const files = synthesiseCorpus({ files: 45, speakers: 1 });
const silent = files.map((file) => takeOf(file.grid(), { path: `${file.stem}.TextGrid` }));
const pitched = silent.map((take, at) => ({ ...take, pitch: files[at].pitch() }));
const voice = voiceOf(pitched.map(measureVoice));
const heard = pitched.map((take) => ({ ...take, voice }));

const hasInnerPause = ({ pauseAfterSec }, index, all) => pauseAfterSec > 0.1 && index < all.length - 1;
const shown = (assessments) =>
  assessments.filter(({ suspicion, abstains }) => !abstains && suspicion >= judge.threshold);
const agreement = (model, takes, versionOf = (take) => take) => {
  const hits = takes.flatMap((take) =>
    labeller
      .predict(model, versionOf(take))
      .map(({ label }, index) => (label === '0') === (breaksOf(take)[index] === '0')),
  );
  return hits.filter(Boolean).length / hits.length;
};

describe.each([
  ['F0', heard],
  ['no sound', silent],
])('with %s', (name, takes) => {
  let cases;
  beforeAll(() => ({ cases } = crossJudge(takes)));

  test('right labels are left alone', () => {
    expect(cases.flatMap(({ take, assess }) => shown(assess(take))).length).toBeLessThanOrEqual(2);
  });

  test('a deleted break is flagged alone, with its evidence and a fix', () => {
    const { take, assess } = cases.find((own) => own.take.speech.syllables.some(hasInnerPause));
    const index = take.speech.syllables.findIndex(hasInnerPause);
    const flags = shown(assess(withBreaks(take, breaksOf(take).with(index, '0'))));
    const { end } = take.speech.syllables[index];
    expect(flags).toMatchObject([{ start: end, end, given: '0', suggested: breaksOf(take)[index] }]);
    const { reason, fix, patterns } = flags[0].explain();
    expect(reason).toMatch(/^no break marked after \p{Script=Han}, but a \d+ ms pause/u);
    expect(fix.title).toBe(`Add break ${breaksOf(take)[index]}`);
    if (name === 'F0')
      expect(patterns.given.map(({ hz }) => hz)).not.toEqual(patterns.suggested.map(({ hz }) => hz));
    else expect(patterns).toBeUndefined();
  });

  test('a break inside a word is flagged', () => {
    const { take, assess } = cases[0];
    const index = breaksOf(take).indexOf('0');
    const flags = shown(assess(withBreaks(take, breaksOf(take).with(index, '2'))));
    expect(flags).toMatchObject([{ given: '2', suggested: '0' }]);
    expect(flags[0].explain().reason).toContain('no pause follows');
  });

  test("a fold's labels reach neither its CRF nor its CDPM, and scrambled ones are not predicted", () => {
    const [[first, ...rest], ...others] = foldsOf(takes);
    const random = new Random(1);
    const scrambled = [first, ...rest].map((take) => withBreaks(take, random.shuffle(breaksOf(take))));
    const [before, after] = [[first, ...rest], scrambled].map(
      (fold) => judge.train([fold, ...others], forTraining()).model,
    );
    expect(after.models[0].crf).toEqual(before.models[0].crf);
    expect(after.models[0].acoustic).toEqual(before.models[0].acoustic);
    const predicted = scrambled.flatMap((take) =>
      judge.assess(after, take, 0).map((own) => own.predicted.label),
    );
    const shareLike = (some) =>
      mean(some.flatMap(breaksOf).map((label, at) => Number(label === predicted[at])));
    expect(shareLike([first, ...rest])).toBeGreaterThan(0.85);
    expect(shareLike(scrambled)).toBeLessThan(0.5);
  });
});

test('thin data gives no guess', () => {
  expect(judge.train(foldsOf(silent.slice(0, 8)), forTraining()).missing).toMatch(
    /200 syllables .* there are \d+$/,
  );
  const onlyEnds = silent.map((take) => withBreaks(take, breaksOf(take).fill('0').with(-1, '4')));
  expect(judge.train(foldsOf(onlyEnds), forTraining()).missing).toContain('20 breaks inside utterances');
  expect(() => labeller.train(silent.slice(0, 3), forTraining())).toThrow('Not enough evidence');
  expect(() => labeller.train(silent, forTraining({ focus: 'position' }))).toThrow('recording or an F0 file');
});

test('of two long recordings, one half labelled, only the labelled part is judged', () => {
  const [whole, other] = synthesiseCorpus({ files: 2, speakers: 1, minDurationSec: 150 }).map((file) =>
    takeOf(file.grid(), { path: `${file.stem}.TextGrid` }),
  );
  const half = breaksOf(other).indexOf('4', other.speech.syllables.length / 2) + 1;
  const { cases } = crossJudge([whole, withBreaks(other, breaksOf(other).fill('0', half))]);
  const assessments = cases.flatMap(({ take, assess }) => assess(take));
  expect(assessments).toHaveLength(whole.speech.syllables.length + half);
  expect(shown(assessments).length).toBeLessThan(0.01 * assessments.length);
});

describe('the labeller', () => {
  const [training, tested] = [heard.slice(0, 35), heard.slice(35)];
  let model;
  beforeAll(() => {
    const stored = encodeModel('break', labeller.train(training, forTraining()));
    model = decodeModel(Buffer.from(stored), 'break', labeller.schema);
  });

  test('predicts new files, also without their sound or their text', () => {
    const withoutText = (take) =>
      takeOf({ ...take.grid, tiers: take.grid.tiers.filter(({ name }) => name === 'phones') });
    expect(agreement(model, tested)).toBeGreaterThan(0.93);
    expect(agreement(model, silent.slice(35))).toBeGreaterThan(0.93);
    expect(agreement(model, tested, withoutText)).toBeGreaterThan(0.8);
  });

  test('reads no break, in whatever form it is written', () => {
    const random = new Random(1);
    const inForm = (form) => {
      const syllables = silent[40].speech.syllables.map(
        ({ text, initial, final, tone, start, end }, index, all) => {
          const level = index === all.length - 1 ? 3 : index < 2 ? 0 : random.below(4);
          return { character: text, pinyin: `${initial}${final}${tone.value}`, start, end, level };
        },
      );
      return labeller.predict(model, takeOf(gridInForm(syllables, form)));
    };
    const [first, ...others] = FORMS.map(inForm);
    expect(new Set(first.map(({ label }) => label)).size).toBeGreaterThan(2);
    for (const other of others) expect(other).toEqual(first);
  });

  test("as a plain CDPM, writes the corpus's own labels", () => {
    const plain = labeller.train(training, forTraining({ focus: 'position' }));
    expect(agreement(plain, tested)).toBeGreaterThan(0.7);
    expect(labeller.predict(plain, tested[0]).at(-1).label).toBe('4');
    expect(() => labeller.predict(plain, silent[0])).toThrow('no recording or F0 file');
  });

  test('refuses a model whose parts do not fit', () => {
    const { encoder } = model.model;
    const cut = {
      ...model,
      model: { ...model.model, encoder: { ...encoder, places: encoder.places.slice(1) } },
    };
    expect(() => decodeModel(Buffer.from(encodeModel('break', cut)), 'break', labeller.schema)).toThrow(
      'damaged',
    );
  });
});

describe('English with ToBI breaks', () => {
  /** Words of two syllables. A phrase ends in a long one, and an intonation phrase in a pause too. */
  function sentence(seed: number, { hasPhones = true, hasBreaks = true } = {}) {
    const random = new Random(seed);
    const [words, phones, breaks] = [[], [], []];
    for (let [word, time] = [0, 0]; word < 12; word++) {
      const level = word === 11 ? 4 : random.pick([1, 1, 1, 1, 3, 4]);
      const start = time;
      const spelt = [random.pick('BDMN'), 'AE1', random.pick('TSL'), 'IY0'];
      spelt.forEach((phone, at) => {
        const end = time + 0.07 * (level > 1 && at > 1 ? 2 : 1) * Math.exp(random.normal(0, 0.08));
        phones.push(`${time} ${end} "${phone}"`);
        time = end;
      });
      words.push(`${start} ${time} "${spelt[0]}a${spelt[2]}y"`);
      breaks.push(`${time} "${level}"`);
      time += level === 4 ? 0.3 : 0;
    }
    return takeOf(grid({ words, ...(hasPhones && { phones }), ...(hasBreaks && { breaks }) }), {
      path: `${seed}.TextGrid`,
    });
  }
  const corpus = (options?) => Array.from({ length: 25 }, (_, seed) => sentence(seed, options));

  test('a wrong level is flagged, unless the labeller was unsure', () => {
    const [{ take, assess }] = crossJudge(corpus()).cases;
    const index = breaksOf(take).indexOf('1');
    const flagsWith = (label) => shown(assess(withBreaks(take, breaksOf(take).with(index, label))));
    expect(flagsWith('4')).toMatchObject([{ given: '4', suggested: '1' }]);
    expect(flagsWith('4-')).toEqual([]);
  });

  test.each([true, false])('an unlabelled file is predicted (phones: %s)', (hasPhones) => {
    const model = labeller.train(corpus({ hasPhones }), forTraining());
    const predicted = labeller.predict(model, sentence(99, { hasPhones, hasBreaks: false }));
    expect(predicted.map(({ label }) => label)).toEqual(breaksOf(sentence(99, { hasPhones })));
  });

  test('words alone are not judged as breaks', () => {
    expect(judge.subjectsOf(sentence(1, { hasBreaks: false }))).toEqual([]);
  });
});

test('the dictionary finds words, and none across punctuation', () => {
  const wordsOf = (text, isCutAfter = () => false) =>
    segment([...text], isCutAfter).words.map(({ from, to }) => text.slice(from, to));
  expect(wordsOf('我们喜欢语言学')).toEqual(['我们', '喜欢', '语言学']);
  expect(wordsOf('喜欢', (index) => index === 0)).toEqual(['喜', '欢']);
});
