import { describe, expect, test } from 'vitest';
import { Cancellation } from '../../server/src/base/cancel';
import { argMax, mean } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { labeller } from '../../server/src/judges/label';
import { cdmScores, trainLabelCdms } from '../../server/src/judges/label/cdm';
import { embeddingOf } from '../../server/src/judges/label/embedding';
import { fitRecogniser, recognise } from '../../server/src/judges/label/model';
import { labelledItems } from '../../server/src/judges/label/tiers';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';
import { withTonesApart } from '../support/labels';
import { foldsOf, forTraining, takeOf } from '../support/takes';

test('a source that alone knows the label earns its weight', () => {
  const random = new Random(1);
  for (const source of ['embedding', 'cdm']) {
    const observations = Array.from({ length: 400 }, (_, at) => {
      const [given, other] = [at % 2, Number(random.next() < 0.5)];
      const [byCode, byCdm] = source === 'embedding' ? [given, other] : [other, given];
      return {
        ...{ start: 0, end: 1, wording: '', given, previous: 2, next: 2 },
        measures: { noise: [random.next()] },
        code: (byCode ? ['abc', 'DEF'] : ['GHI', 'jkl']).map((letters) => random.pick([...letters])).join(''),
        cdm: [-3, -3].with(byCdm, 0),
      };
    });
    const codes = observations.map(({ code }) => code);
    const { recogniser } = fitRecogniser(observations, 2, embeddingOf(codes, new Cancellation()));
    const belief = (without) =>
      mean(recognise(recogniser, observations, without).aided.map((own, at) => own[at % 2]));
    expect(belief([])).toBeGreaterThan(0.9);
    expect(belief([source])).toBeLessThan(0.6);
  }
});

describe('a tier of codes on toneless phones', () => {
  const takes = synthesiseCorpus({ files: 30 }).map((file) => {
    const tiers = withTonesApart(file.grid().tiers.find(({ name }) => name === 'phones'));
    return takeOf(writeGrid({ ...file.grid(), tiers }, 'short'), {
      path: `${file.stem}.TextGrid`,
      pitch: file.pitch(),
    });
  });
  const labels = ['oak', 'elm', 'ash', 'fir', 'yew'];
  const marksOf = (take) =>
    labelledItems(take, 'kind').map((item) => ({ ...item, given: labels.indexOf(item.label) }));
  const folds = foldsOf(takes);

  test('is heard by a CDM that never saw the file, and that does not read the label which it scores', () => {
    const groups = folds.map((own) => own.map((take) => ({ take, observations: marksOf(take) })));
    const [cdm] = trainLabelCdms(groups, labels, new Cancellation());
    const hits = groups[0].flatMap(({ take, observations }) =>
      cdmScores(cdm, take, observations).map((scores, at) =>
        Number(argMax(scores) === observations[at].given),
      ),
    );
    expect(mean(hits)).toBeGreaterThan(0.7);
    const [{ take, observations: marks }] = groups[0];
    const changed = marks.with(1, { ...marks[1], given: (marks[1].given + 1) % 4 });
    expect(cdmScores(cdm, take, changed)[1]).toEqual(cdmScores(cdm, take, marks)[1]);
  });

  test('is evaluated source by source', () => {
    const { rows } = labeller.evaluate(folds, forTraining({ subject: 'kind' })).at(-1);
    expect(rows.map(([title]) => title)).toEqual(
      [/sound/, /embeddings/, /neighbouring/, /CDM/].map((own) => expect.stringMatching(own)),
    );
    expect(rows[3][3]).toBeLessThan(rows[2][3]);
  });
});
