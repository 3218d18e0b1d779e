import { formatMs } from '../../base/units';
import { TONES } from '../../models/cdm/context';
import type { CdmModel } from '../../models/cdm/model';
import { NEUTRAL_TONE } from '../../languages/mandarin/pinyin';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { toneChanges } from '../../prosody/tones';
import { expectedPitch } from '../cdm/expected';
import { canModel, type HeardTake } from '../cdm/sound';
import type { Explanation, PitchPoint } from '../judge';
import { type Evidence, heardScore } from './evidence';
import { finalContourSt, finalOf } from './final-pitch';
import { labellingByPauses } from './listener';
import { sandhiTone } from './sandhi';
import { textOf } from './text';

/** A smaller movement is called level. */
const LEVEL_ST = 1;
const CONTOUR_STEPS = 6;

interface Suspect {
  readonly take: Take;
  readonly index: number;
  readonly given: number;
  readonly suggested: number;
  readonly source: ItemRef;
  readonly evidence: Evidence;
  /** Whether its F0 counted. */
  readonly isHeard: boolean;
  readonly cdm?: CdmModel;
}

export function explainTone(suspect: Suspect): Explanation {
  const { take, index, given, suggested, cdm } = suspect;
  const clauses = [soundClause(suspect), textClause(suspect)].filter((clause) => clause !== undefined);
  const because = clauses.join(', and ') || `${nameOf(suggested)} is the likeliest of the others`;
  const patternOf = (model: CdmModel, heard: HeardTake, tone: number): PitchPoint[] =>
    expectedPitch(
      model,
      heard,
      { from: index, to: index + 1 },
      { syllable: index, tone },
      labellingByPauses(take),
    );
  return {
    reason: `${nameOf(given)} is marked, but ${because}`,
    fix: {
      title: `Change to ${nameOf(suggested)}`,
      changes: toneChanges(take.grid, take.speech, index, String(suggested)),
    },
    patterns:
      cdm && canModel(take)
        ? { given: patternOf(cdm, take, given), suggested: patternOf(cdm, take, suggested) }
        : undefined,
  };
}

function nameOf(tone: number): string {
  return tone === NEUTRAL_TONE ? 'the neutral tone' : `tone ${tone}`;
}

/** Only where the sound itself favours the suggestion. */
function soundClause({ take, index, given, suggested, evidence, isHeard }: Suspect): string | undefined {
  if (!isHeard || !canModel(take) || heardScore(evidence, suggested) <= heardScore(evidence, given))
    return undefined;
  const final = finalOf(take.speech, index);
  const [level] = finalContourSt(take, index, 1);
  const height = `${semitones(level)} ${level < 0 ? 'below' : 'above'} the speaker's mean`;
  return `F0 ${movement(finalContourSt(take, index, CONTOUR_STEPS))} over ${formatMs(final.end - final.start)}, ${height}, as in ${nameOf(suggested)}`;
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

function textClause({ take, index, given, suggested }: Suspect): string | undefined {
  const text = textOf(take.speech);
  const { reading, lexical } = text[index];
  if (!reading) {
    const [givenShare, suggestedShare] = [given, suggested].map((tone) => lexical[TONES.indexOf(tone)]);
    return suggestedShare > givenShare
      ? `the words that these syllables can spell mostly have ${nameOf(suggested)}`
      : undefined;
  }
  const character = Array.from(take.speech.syllables[index].text)[0];
  if (sandhiTone(text, index) === suggested) return `sandhi gives ${character} ${nameOf(suggested)} here`;
  if (!reading.tones.includes(given))
    return `the dictionary gives ${character} ${reading.tones.map(nameOf).join(' or ')}`;
  return reading.likeliest === suggested ? `${character} has ${nameOf(suggested)} in this word` : undefined;
}
