import { sum } from '../../base/numbers';
import { formatMs } from '../../base/units';
import { toneTitle } from '../../languages/general';
import { UNMARKED } from '../../languages/tone-marks';
import { endsRun } from '../../prosody/phrases';
import { toneChanges } from '../../prosody/tones';
import { expectedPitch } from '../cdm/expected';
import { canModel, type HeardTake } from '../cdm/sound';
import type { Explanation, PitchPoint } from '../judge';
import { labellingByPauses } from './acoustic';
import { countsAt, keysAt } from './counts';
import { casesOf } from './examples';
import { finalContourSt, finalOf, hasClearPitch } from './final-pitch';
import type { ToneModel } from './model';
import type { Observation } from './observation';

/** A smaller movement is called level. */
const LEVEL_ST = 1;
/** A smaller step between two heights is none. */
const SAME_ST = 0.25;
const CONTOUR_STEPS = 6;
/** A tone is usual in a context that has it at least so often, and in this share of cases. */
const [MIN_USUAL_COUNT, MIN_USUAL_SHARE] = [2, 2 / 3];

/** Its tones are indices into the model's. */
interface Suspect extends Observation {
  readonly model: ToneModel;
  readonly index: number;
  readonly given: number;
  readonly suggested: number;
  /** Whether its sound favours the suggestion. */
  readonly soundsSo: boolean;
}

export function explainTone(suspect: Suspect): Explanation {
  const { model, take, text, index, given, suggested } = suspect;
  const [givenTitle, title] = [given, suggested].map((tone) =>
    toneTitle(model.tones[tone], take.speech.language.tones),
  );
  const byText = text.reasonFor?.(index, given + 1, suggested + 1) ?? countClause(suspect, title);
  const because =
    [soundClause(suspect, title), byText].filter(Boolean).join(', and ') ||
    `syllables like it usually have ${title}`;
  const cdm = model.acoustic.at(0)?.cdm;
  const patternOf = (tone: number): PitchPoint[] =>
    cdm && canModel(take)
      ? expectedPitch(
          cdm,
          take,
          { from: index, to: index + 1 },
          { syllable: index, tone: tone + 1 },
          labellingByPauses(take, model.tones),
        )
      : [];
  return {
    reason: `${model.tones[given] === UNMARKED ? 'no tone' : givenTitle} is marked, but ${because}`,
    fix: {
      title: `Change to ${title}`,
      changes: toneChanges(take.grid, take.speech, new Map([[index, model.tones[suggested]]])),
    },
    patterns: { given: patternOf(given), suggested: patternOf(suggested) },
    examples: {
      given: casesOf(model.cases ?? [], given, take),
      suggested: casesOf(model.cases ?? [], suggested, take),
    },
  };
}

function soundClause({ take, index, soundsSo }: Suspect, title: string): string | undefined {
  if (!soundsSo || !canModel(take)) return undefined;
  const final = finalOf(take.speech, index);
  const [contour, length] = [finalContourSt(take, index, CONTOUR_STEPS), formatMs(final.end - final.start)];
  if (!Number.isFinite(contour[0]))
    return `it has no clear F0 in its ${length}, and the sound around it fits ${title}`;
  const course = hasClearPitch(take, index)
    ? `F0 ${movement(contour)} over ${length}`
    : `the little clear F0 in its ${length} ${movement(contour)}`;
  return `${course}, ${height(take, index)}, as in ${title}`;
}

/** F0 drifts down over an utterance, so a level tone shows in the step from its neighbour. */
function height(take: HeardTake, index: number): string {
  const levelOf = (at: number): number => finalContourSt(take, at, 1)[0];
  const from = (reference: number, name: string): string => {
    const step = levelOf(index) - reference;
    return Math.abs(step) < SAME_ST
      ? `as high as ${name}`
      : `${semitones(step)} ${step < 0 ? 'below' : 'above'} ${name}`;
  };
  const before = index > 0 && !endsRun(take.speech.syllables, index - 1) ? levelOf(index - 1) : NaN;
  return (
    from(0, "the speaker's mean") +
    (Number.isFinite(before) ? ` and ${from(before, 'the syllable before')}` : '')
  );
}

/** What the rest of the corpus gives the syllable: in its word, or else beside the same syllables. */
function countClause({ model, keys, index, suggested }: Suspect, title: string): string | undefined {
  const { syllables, morphemes } = keys;
  const [, afterOne, beforeOne, between] = keysAt(syllables, index);
  const contexts = {
    'in this word': keysAt(morphemes, index)[0],
    'between these syllables': between,
    'after that syllable': afterOne,
    'before that syllable': beforeOne,
  };
  for (const [place, key] of Object.entries(contexts)) {
    const counts = countsAt(model, key);
    if (counts[suggested] >= Math.max(MIN_USUAL_COUNT, MIN_USUAL_SHARE * sum(counts)))
      return `elsewhere it has ${title} ${place} ${counts[suggested]} times out of ${sum(counts)}`;
  }
  return undefined;
}

function movement(contour: readonly number[]): string {
  const [first, last, lowest, highest] = [
    contour[0],
    contour[contour.length - 1],
    Math.min(...contour),
    Math.max(...contour),
  ];
  const leg = (change: number): string => `${change > 0 ? 'rises' : 'falls'} ${semitones(change)}`;
  const turn = [lowest, highest].find(
    (value) => Math.min(Math.abs(value - first), Math.abs(value - last)) >= LEVEL_ST,
  );
  if (turn !== undefined) return `${leg(turn - first)} and ${leg(last - turn)}`;
  return Math.abs(last - first) >= LEVEL_ST ? leg(last - first) : 'stays level';
}

function semitones(value: number): string {
  return `${Math.abs(value).toFixed(1)} st`;
}
