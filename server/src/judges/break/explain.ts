import { listOf } from '../../base/text';
import { formatMs, lengthOf } from '../../base/units';
import type { Juncture } from '../../models/cdm/context';
import type { Syllable } from '../../prosody/speech';
import { expectedPitch } from '../cdm/expected';
import { canModel } from '../cdm/sound';
import type { Explanation, PitchPoint } from '../judge';
import { changesFor } from './fix';
import type { BreakModel } from './model';
import { givenLabels } from './levels';
import type { Measures } from './encoder';
import { pitchLevels } from './sound';

/** Less than these is not worth a mention. */
const NOTABLE = { pauseSec: 0.02, resetSt: 1.5, lengthSec: 0.02 };
/** Patterns span so many syllables on each side of the juncture. */
const PATTERN_SYLLABLES = 2;

interface Suspect {
  readonly model: BreakModel;
  readonly measures: Measures;
  /** The syllable before the juncture. */
  readonly index: number;
  readonly given: number;
  readonly suggested: number;
}

export function explainBreak(suspect: Suspect): Explanation {
  const { model, measures, index, given, suggested } = suspect;
  const [written, label] = [givenLabels(measures.take)[index], model.encoder.scale.labels[suggested]];
  const clauses = suggested > given ? forStronger(suspect) : forWeaker(suspect);
  const marked = given === 0 ? 'no break marked' : `break ${written} marked`;
  const advice = suggested === 0 ? 'no break is likelier' : `break ${label} is likelier`;
  const title =
    suggested === 0 ? 'Remove the break' : given === 0 ? `Add break ${label}` : `Change to break ${label}`;
  const changes = changesFor(measures.take, index, label);
  return {
    reason: `${marked} after ${nameOf(measures, index)}, but ${listOf(clauses)}: ${advice}`,
    fix: changes.length > 0 ? { title, changes } : undefined,
    patterns: patternsOf(suspect),
  };
}

function forStronger({ measures, index }: Suspect): string[] {
  const { syllables } = measures.take.speech;
  const { pauseAfterSec, punctuation } = syllables[index];
  const isLast = index === syllables.length - 1;
  const [resetSt, extraSec] = [resetOf(measures, index), extraSecOf(measures, index)];
  const following = present([
    !isLast && pauseAfterSec >= NOTABLE.pauseSec && `a ${formatMs(pauseAfterSec)} pause`,
    resetSt >= NOTABLE.resetSt && `a ${resetSt.toFixed(1)} st pitch reset`,
    !isLast && punctuation !== '' && `punctuation (${punctuation})`,
  ]);
  const { words, hasWords } = measures.text;
  const clauses = present([
    isLast && 'the utterance ends here',
    following.length > 0 && `${listOf(following)} ${following.length > 1 ? 'follow' : 'follows'}`,
    extraSec >= NOTABLE.lengthSec && `the syllable is ${formatMs(extraSec)} longer than usual`,
  ]);
  if (clauses.length === 0 && hasWords && words[index].to === index + 1) {
    const after = `after a ${formatMs(lengthOf(syllables[index]))} syllable`;
    return [`the words “${words[index].text}” and “${words[index + 1].text}” meet here, ${after}`];
  }
  return clauses.length > 0 ? clauses : [likeOthers(syllables[index])];
}

function forWeaker({ measures, index }: Suspect): string[] {
  const { syllables } = measures.take.speech;
  const { pauseAfterSec } = syllables[index];
  const [resetSt, extraSec] = [resetOf(measures, index), extraSecOf(measures, index)];
  const word = measures.text.words[index];
  const pause =
    pauseAfterSec < NOTABLE.pauseSec ? 'no pause follows' : `the pause is only ${formatMs(pauseAfterSec)}`;
  const clauses = present([
    word.to > index + 1 && `it lies inside the word “${word.text}”`,
    index < syllables.length - 1 && pauseAfterSec < 0.15 && pause,
    extraSec <= -NOTABLE.lengthSec && `the syllable is ${formatMs(-extraSec)} shorter than usual`,
    Math.abs(extraSec) < NOTABLE.lengthSec &&
      `the syllable has its usual ${formatMs(lengthOf(syllables[index]))}`,
    resetSt <= -NOTABLE.resetSt && `F0 steps down by ${(-resetSt).toFixed(1)} st`,
    Math.abs(resetSt) < NOTABLE.resetSt && 'F0 is not reset',
  ]);
  return clauses.length > 0 ? clauses : [likeOthers(syllables[index])];
}

function likeOthers(syllable: Syllable): string {
  return `the corpus labels a ${formatMs(lengthOf(syllable))} syllable in this context otherwise`;
}

function extraSecOf({ take, lengthening }: Measures, index: number): number {
  return lengthOf(take.speech.syllables[index]) * (1 - Math.exp(-lengthening.whole[index]));
}

/** How far the next syllable's mean F0 lies above this one's, in semitones; NaN if either has none. */
function resetOf({ take }: Measures, index: number): number {
  if (!canModel(take)) return NaN;
  const [before, after] = pitchLevels(take, take.speech.syllables.slice(index, index + 2));
  return (after - before) * take.voice.deviationSt;
}

function nameOf({ take, text }: Measures, index: number): string {
  const { text: written, initial, final } = take.speech.syllables[index];
  if (text.characters[index]) return written;
  const word = text.words[index];
  return `“${text.hasWords && word.to === index + 1 ? word.text : (initial + final).replaceAll(' ', '')}”`;
}

function patternsOf({
  model,
  measures: { take },
  index,
  given,
  suggested,
}: Suspect): Explanation['patterns'] {
  const { acoustic, encoder } = model;
  if (!acoustic || !canModel(take)) return undefined;
  const run = { from: index + 1 - PATTERN_SYLLABLES, to: index + 1 + PATTERN_SYLLABLES };
  const patternOf = (label: number): PitchPoint[] => {
    const juncture: Juncture = label >= encoder.scale.phraseClass ? 2 : label > 0 ? 1 : 0;
    return expectedPitch(acoustic.cdm, take, run, { syllable: index, juncture });
  };
  return { given: patternOf(given), suggested: patternOf(suggested) };
}

function present(clauses: readonly (string | false)[]): string[] {
  return clauses.filter((clause) => clause !== false);
}
