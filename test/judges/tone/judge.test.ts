import { expect, test } from 'vitest';
import { lazy } from '../../../server/src/base/collections';
import { mean } from '../../../server/src/base/numbers';
import { Random } from '../../../server/src/base/random';
import { decodeModel, encodeModel } from '../../../server/src/corpus/model-file';
import { judge, labeller } from '../../../server/src/judges/tone';
import { frameAt } from '../../../server/src/signal/acoustics';
import { forTraining } from '../../support/takes';
import { phonesOnly, spoken, syntheticTake, syntheticTakes } from './support';

const foldsOf = (takes) => [0, 1, 2, 3, 4].map((fold) => takes.filter((_take, at) => at % 5 === fold));
const trained = lazy(() => judge.train(foldsOf(syntheticTakes()), forTraining()));
const flagsOn = (take, fold = 0) =>
  judge
    .assess(trained().model, take, fold)
    .filter(({ suspicion, abstains }) => !abstains && suspicion >= judge.threshold);

/** The first file's longest tone 4 that no pause follows, and a change that writes it as tone 2. */
const target = lazy(() => {
  const { speech } = syntheticTake(0);
  const syllable = speech.syllables
    .filter(({ tone, pauseAfterSec }) => tone.value === 4 && pauseAfterSec === 0)
    .reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
  const atEnd = new RegExp(`(xmax = ${syllable.end} \\s+text = "[a-z]+)4`, 'g');
  return { syllable, mislabel: (text: string, tone = 2) => text.replace(atEnd, `$1${tone}`) };
});

test('a correct corpus gets no flags, and a summary of how it writes tones', () => {
  expect(syntheticTakes().flatMap((take, at) => flagsOn(take, at % 5))).toEqual([]);
  expect(trained().summary).toMatch(/^9\d.*% of .* from sound and text; surface tones$/);
});

test('a wrong tone is flagged with its reason, its patterns and a fix for both tiers', () => {
  const take = syntheticTake(0, target().mislabel);
  const flags = flagsOn(take);
  expect(flags).toMatchObject([
    { end: target().syllable.end, given: '2', suggested: '4', predicted: { label: '4' } },
  ]);
  const { reason, fix, patterns, examples } = flags[0].explain();
  expect(reason).toMatch(/^tone 2 is marked, but F0 .*falls \d+\.\d st .*over \d+ ms/);
  const original = syntheticTake(0).grid;
  expect(fix.changes.map(({ tier }) => take.grid.tiers[tier].name).sort()).toEqual(['phones', 'syllables']);
  for (const { tier, item, label } of fix.changes) expect(label).toBe(original.tiers[tier].labels[item]);
  const toneAt = ({ path, end }) =>
    syntheticTake(parseInt(path)).speech.syllables.find((own) => own.end === end).tone.name;
  expect([examples.given.map(toneAt), examples.suggested.map(toneAt)]).toEqual([
    ['2', '2'],
    ['4', '4'],
  ]);
  const fall = (points) => points.at(-3).hz - points.at(-1).hz;
  expect(fall(patterns.suggested)).toBeGreaterThan(0);
  expect(fall(patterns.given)).toBeLessThan(0);
});

test('with phones alone the sound finds it, and the judge abstains where F0 is doubtful or missing', () => {
  const { syllable, mislabel } = target();
  const withFrames = (change) => {
    const take = syntheticTake(0, (text) => phonesOnly(mislabel(text)));
    const [from, to] = [syllable.start, syllable.end].map((time) => frameAt(time, take.pitch.hz.length));
    change(take.pitch, from, to);
    return flagsOn(take).map(({ end }) => end);
  };
  expect(withFrames(() => {})).toEqual([syllable.end]);
  expect(withFrames(({ doubtful }, from, to) => doubtful.fill(1, from, to))).toEqual([]);
  expect(withFrames(({ hz }, from, to) => hz.fill(0, from, to))).toEqual([]);
  expect(withFrames(({ hz }, from, to) => hz.fill(880, from, to))).toEqual([]);
});

test('a tone 4 that is written as neutral is ranked, but not shown', () => {
  const take = syntheticTake(0, (text) => target().mislabel(text, 5));
  const assessment = judge.assess(trained().model, take, 0).find(({ end }) => end === target().syllable.end);
  expect(assessment).toMatchObject({ given: '5', suggested: '4', abstains: true });
  expect(assessment.suspicion).toBeGreaterThan(0.5);
});

test("a fold's labels reach neither its acoustic models nor its counts", () => {
  const scrambled = syntheticTakes().map((take, at) =>
    at % 5 === 0 ? syntheticTake(at, (text) => text.replace(/([a-z])[1-5]"/g, '$11"')) : take,
  );
  const { model } = judge.train(foldsOf(scrambled), forTraining());
  expect(model.models[0].acoustic).toEqual(trained().model.models[0].acoustic);
  const predicted = judge
    .assess(model, scrambled[0], 0)
    .map((assessment) => Number(assessment.predicted.label));
  expect(predicted).toEqual(syntheticTakes()[0].speech.syllables.map(({ tone }) => tone.value));
});

test('too few syllables are named as what is missing', () => {
  expect(judge.train(foldsOf([spoken('ni2 hao3'), spoken('zai4 jian4')]), forTraining())).toEqual({
    missing: '200 toned syllables are needed outside each file that is judged, and there are 2',
  });
});

const models = new Map(
  [undefined, 'tone'].map((focus) => [
    focus,
    lazy(() => encodeModel('tone', labeller.train(syntheticTakes().slice(5), forTraining({ focus })))),
  ]),
);
const modelOf = (focus) => decodeModel(Buffer.from(models.get(focus)()), 'tone', labeller.schema);

test.each([undefined, 'tone'])(
  'a stored model with focus %s predicts alike whatever tones are written',
  (focus) => {
    const model = modelOf(focus);
    const rights = [0, 1, 2, 3, 4].flatMap((index) => {
      const [right, absent, wrong] = ['$1$2"', '$1"', '$13"'].map((written) =>
        labeller.predict(
          model,
          syntheticTake(index, (text) => phonesOnly(text).replace(/([a-z])([1-5])"/g, written)),
        ),
      );
      expect(absent).toEqual(right);
      expect(wrong).toEqual(right);
      return syntheticTake(index).speech.syllables.map(({ tone }, at) =>
        Number(right[at].label === String(tone.value)),
      );
    });
    expect(mean(rights)).toBeGreaterThan(0.85);
  },
);

test('without sound the combined model predicts from text, and the plain one predicts nothing', () => {
  const take = spoken('图:tu 书:shu 馆:guan');
  expect(labeller.predict(modelOf(undefined), take).map(({ label }) => label)).toEqual(['2', '1', '3']);
  expect(labeller.predict(modelOf(undefined), spoken('da kai'))).toHaveLength(2);
  expect(labeller.predict(modelOf('tone'), take)).toEqual([]);
});

test('a model with damaged trees is refused', () => {
  const { model, ...rest } = modelOf('tone');
  const looped = { ...rest, model: { ...model, nodes: model.nodes.with(1, 0) } };
  expect(() => decodeModel(Buffer.from(encodeModel('tone', looped)), 'tone', labeller.schema)).toThrow(
    'damaged',
  );
});

/** The example's phones in a made-up language, whose finals are Mandarin's backwards, with other marks for its tones. */
const foreignTakes = (
  mark: (tone: string) => string,
  config = {},
  change: (text: string, at: number) => string = (text) => text,
) =>
  syntheticTakes().map((_take, at) => {
    const respell = (text: string) =>
      phonesOnly(change(text, at)).replace(
        /"(?!sp)([a-z]+)([1-5])"/g,
        (_label, final, tone) => `"ɛ${[...final].reverse().join('')}${mark(tone)}"`,
      );
    return syntheticTake(at, respell, { config });
  });
const corpusWith = (tones: string[]) => ({ inferred: { languages: [], tones } });

test('a language that Intona does not know is judged by its own tones, and fixed in its own notation', () => {
  const chao = ['55', '35', '214', '51', '22'];
  const takes = foreignTakes(
    (tone) => chao[Number(tone) - 1],
    corpusWith(chao),
    (text, at) => (at === 0 ? target().mislabel(text) : text),
  );
  const { model, summary } = judge.train(foldsOf(takes), forTraining());
  expect(summary).toMatch(/^9\d.*% of .* from sound and text$/);
  const flags = judge.assess(model, takes[0], 0).filter(({ suspicion }) => suspicion >= judge.threshold);
  expect(flags).toMatchObject([{ end: target().syllable.end, given: '35', suggested: '51' }]);
  const { reason, fix, patterns } = flags[0].explain();
  expect(reason).toMatch(/^tone 35 is marked, but F0 .*falls .* as in tone 51/);
  expect(fix.changes).toMatchObject([
    { label: takes[0].grid.tiers[0].labels[flags[0].item].replace('35', '51') },
  ]);
  expect(patterns.suggested).not.toEqual(patterns.given);
});

test('marks that F0 does not bear out are no tones, unless they are declared', () => {
  const random = new Random(1);
  const trainWith = (config) =>
    judge.train(foldsOf(foreignTakes(() => random.pick(['0', '1']), config).slice(0, 30)), forTraining());
  expect(trainWith(corpusWith(['0', '1'])).missing).toMatch(
    /^the marks \(0, 1\) may be no tones: they account for [0-3]% of the variance of F0/,
  );
  expect(trainWith({ lexicalTones: { inventory: ['0', '1'] } }).summary).toMatch(/^[45]\d.*% of/);
});

test('one declared tone is too few', () => {
  const takes = foreignTakes(() => '1', { lexicalTones: { inventory: ['1'] } });
  expect(judge.train(foldsOf(takes), forTraining()).missing).toMatch(/^two tones are needed/);
});
