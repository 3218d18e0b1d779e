import type { Cancellation } from '../../base/cancel';
import { tally } from '../../base/collections';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { NO_TONE, TONES } from '../../models/cdm/context';
import { CONTEXT_FACTORS, factorImportance, STATE_NAMES } from '../../models/cdm/inspect';
import type { CdmModel } from '../../models/cdm/model';
import type { Take } from '../../prosody/take';
import { heldOut, matchedModels, MODEL_NAMES, type Outcome, parameterCount } from './comparison';
import { sampleTakes } from '../cross-fitting';
import { type Folds, required } from '../judge';
import { accuracy, confusionShare, percentage } from '../metrics';
import { tonesOf } from './contexts';
import { recogniseTones } from './decode';
import { PATTERN_RECIPE } from './recipes';
import { trainCdm } from './train';
import { twoPassOutcomes, type TwoPassOutcome } from './two-pass';

/** Decoding is slow, so each fold tests no more than this: in all, about the size of the paper's test set. */
const MAX_TESTED_SYLLABLES = 4000;

/** The paper's Tables 2 and 3, cross-validated, and its Figure 1. Throws a UserError if too few takes have F0. */
export function toneTables(folds: Folds, cancellation: Cancellation): Table[] {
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
    ...(canDecode ? twoPassTables(twoPassOutcomes(folds, tested, toneModels, cancellation)) : []),
    importanceTable(required(trainCdm(folds.flat(), 'tone', cancellation, { recipe: PATTERN_RECIPE }))),
  ];
}

/** The given and recognised tone of every toned syllable. */
export function toneOutcomes(
  folds: Folds,
  models: readonly CdmModel[],
  cancellation: Cancellation,
): Outcome[] {
  return heldOut(folds, models, cancellation, (model, take) =>
    withGivenTones(take, recogniseTones(model, take)),
  );
}

export function withGivenTones(take: Take, predicted: readonly number[]): Outcome[] {
  return tonesOf(take).flatMap((given, syllable) =>
    given === NO_TONE ? [] : [{ take, syllable, given, predicted: predicted[syllable] }],
  );
}

/** A confusion matrix with a column for each reference tone and each named system. */
export function toneConfusionTable(title: string, systems: Record<string, readonly Outcome[]>): Table {
  const entries = Object.entries(systems);
  const counts = tally(entries[0][1].map(({ given }) => given));
  return {
    title,
    columns: ['Recognised', ...TONES.flatMap((tone) => entries.map(([name]) => `${tone} ${name}`.trim()))],
    rows: TONES.map((predicted) => [
      String(predicted),
      ...TONES.flatMap((given) => entries.map(([, outcomes]) => confusionShare(outcomes, given, predicted))),
    ]),
    note: `Syllables of tones 1 to 5: ${TONES.map((tone) => counts.get(tone) ?? 0).join(', ')}.`,
  };
}

function twoPassTables(outcomes: readonly TwoPassOutcome[]): Table[] {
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
    toneConfusionTable('Tone confusion of the two passes, % of each reference column (Table 3)', {
      F: outcomes.map(({ first }) => first),
      S: outcomes.map(({ second }) => second),
    }),
  ];
}

function importanceTable(model: CdmModel): Table {
  return {
    title: "Importance of the contextual factors in the CDTM's trees for finals (Figure 1)",
    columns: ['Tone', 'State', ...CONTEXT_FACTORS],
    rows: TONES.flatMap((tone) =>
      STATE_NAMES.map((name, state) => {
        const importance = factorImportance(model, tone, state);
        return [
          String(tone),
          name,
          ...CONTEXT_FACTORS.map((factor) => Number((importance.get(factor) ?? 0).toFixed(2))),
        ];
      }),
    ),
    note: 'The sum of 1 / depth over the questions about a factor.',
  };
}
