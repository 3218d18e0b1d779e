import type { Cancellation } from '../../base/cancel';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { NO_TONE } from '../../models/cdm/context';
import { CONTEXT_FACTORS, factorImportance, STATE_NAMES } from '../../models/cdm/inspect';
import type { CdmModel } from '../../models/cdm/model';
import { heldOut, matchedModels, MODEL_NAMES, type Outcome, outcomeAt, parameterCount } from './comparison';
import { sampleTakes } from '../cross-fitting';
import type { Folds } from '../judge';
import { accuracy, confusionShare, percentage } from '../metrics';
import { tonesOf } from './contexts';
import { recogniseTones } from './decode';
import { PATTERN_RECIPE } from './recipes';
import { trainCdm } from './train';
import { twoPassOutcomes, type TwoPassOutcome } from './two-pass';

/** Decoding is slow, so each fold tests no more than this: in all, about the size of the paper's test set. */
const MAX_TESTED_SYLLABLES = 4000;

/** The paper's Tables 2 and 3, cross-validated, and its Figure 1. None if too few takes have F0. */
export function toneTables(folds: Folds, cancellation: Cancellation): Table[] {
  const patterns = trainCdm(folds.flat(), 'tone', cancellation, { recipe: PATTERN_RECIPE });
  if ('missing' in patterns) return [];
  const tested = folds.map((takes) => sampleTakes(takes, MAX_TESTED_SYLLABLES));
  const matched = matchedModels(folds, 'tone', cancellation);
  const results = [...matched].map(([focus, models]) => ({
    focus,
    models,
    outcomes: toneOutcomes(tested, models, cancellation),
  }));
  const rescoring: Table = {
    title: 'Tone rescoring with CDMs of each focus (Table 2)',
    columns: ['Models', 'Parameters', 'Tone accuracy (%)'],
    rows: results.map(({ focus, models, outcomes }) => [
      MODEL_NAMES[focus],
      parameterCount(models),
      accuracy(outcomes),
    ]),
    note: `${countOf(results[0].outcomes.length, 'syllable')}. Phones and their times are known; tones and positions are not.`,
  };
  const toneModels = matched.get('tone') ?? [];
  // Without a spectrum there is nothing to recognise phones by.
  const canDecode = toneModels.every(({ weights }) => weights.spectrum > 0);
  return [
    rescoring,
    ...(canDecode
      ? twoPassTables(toneModels[0].tones, twoPassOutcomes(folds, tested, toneModels, cancellation))
      : []),
    importanceTable(patterns),
  ];
}

/** The given and recognised tone of every toned syllable, as an index into the models' tones. */
export function toneOutcomes(
  folds: Folds,
  models: readonly CdmModel[],
  cancellation: Cancellation,
): Outcome[] {
  return heldOut(folds, models, cancellation, (model, take) => {
    const predicted = recogniseTones(model, take);
    return tonesOf(take, model.tones).flatMap((given, syllable) =>
      given === NO_TONE ? [] : outcomeAt(take, syllable, given - 1, predicted[syllable] - 1),
    );
  });
}

function twoPassTables(tones: readonly string[], outcomes: readonly TwoPassOutcome[]): Table[] {
  const passes = [outcomes.map(({ first }) => first), outcomes.map(({ second }) => second)];
  const errorRate = (isRight: (outcome: TwoPassOutcome) => boolean): number | null =>
    percentage(outcomes.filter((outcome) => !isRight(outcome)).length, outcomes.length);
  const rowOf = (name: string, pass: 'first' | 'second'): (string | number | null)[] => {
    const isToneRight = (outcome: TwoPassOutcome): boolean => outcome[pass].given === outcome[pass].predicted;
    return [
      name,
      errorRate(({ isBaseRight }) => isBaseRight),
      errorRate((outcome) => outcome.isBaseRight && isToneRight(outcome)),
      errorRate(isToneRight),
    ];
  };
  return [
    {
      title: 'Errors of a tri-phone first pass and of CDTM rescoring, with no transcription, %',
      columns: ['Pass', 'Base syllable', 'Tonal syllable', 'Tone'],
      rows: [rowOf('First (F): tri-phones', 'first'), rowOf('Second (S): CDTM', 'second')],
      note: 'A syllable that the first pass missed counts as an error; one that it inserted does not count.',
    },
    {
      title: 'Tone confusion of the two passes, % of each reference column (Table 3)',
      columns: ['Recognised', ...tones.flatMap((tone) => [`${tone} F`, `${tone} S`])],
      rows: tones.map((name, predicted) => [
        name,
        ...tones.flatMap((_name, given) =>
          passes.map((pass) => confusionShare(pass, given + 1, predicted + 1)),
        ),
      ]),
    },
  ];
}

function importanceTable(model: CdmModel): Table {
  return {
    title: "Importance of the contextual factors in the CDTM's trees for finals (Figure 1)",
    columns: ['Tone', 'State', ...CONTEXT_FACTORS],
    rows: model.tones.flatMap((tone, at) =>
      STATE_NAMES.map((name, state) => {
        const importance = factorImportance(model, at + 1, state);
        return [
          tone,
          name,
          ...CONTEXT_FACTORS.map((factor) => Number((importance.get(factor) ?? 0).toFixed(2))),
        ];
      }),
    ),
    note: 'The sum of 1 / depth over the questions about a factor.',
  };
}
