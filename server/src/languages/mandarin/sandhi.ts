// Where a syllable may rightly carry another tone than its dictionary's.
import { endsRun } from '../../prosody/phrases';
import type { Speech } from '../../prosody/speech';
import type { Convention } from '../lexicon';
import type { Reading } from './characters';
import { NEUTRAL_TONE } from './pinyin';

/** What the dictionaries say of a syllable. */
export interface SyllableText {
  readonly spelling: string;
  readonly reading?: Reading;
  /** The probability of each citation tone, from the toneless syllables around it. */
  readonly lexical: readonly number[];
  /** Whether a pause, which blocks sandhi, comes before it and after it. */
  readonly startsRun: boolean;
  readonly endsRun: boolean;
}

/** Before a tone 3, citation tones are 3 nearly as often as 2. Surface tones are 3 only across some word boundaries. */
const CITATION_SHARE = 0.2;
const MIN_PAIRS = 20;
/** Speakers carry third-tone sandhi across a hesitation, but not across a longer pause. */
const MAX_SANDHI_PAUSE_SEC = 0.25;

/** 一 and 不, by their spelling: the character, its citation tone and its other tones. */
const CHANGING_WORDS = new Map([
  ['i', { character: '一', citation: 1, changed: [2, 4, NEUTRAL_TONE] }],
  ['bu', { character: '不', citation: 4, changed: [2, NEUTRAL_TONE] }],
]);

/** Whether some speech writes its tones before or after sandhi. It needs no characters. */
export function detectConvention(speeches: readonly Speech[]): Convention {
  const counts = [0, 0, 0, 0, 0, 0];
  for (const { syllables } of speeches) {
    syllables.forEach(({ tone }, index) => {
      if (tone && !endsRun(syllables, index) && syllables[index + 1].tone?.value === 3) counts[tone.value]++;
    });
  }
  const pairs = counts[2] + counts[3];
  return pairs < MIN_PAIRS ? undefined : counts[3] >= CITATION_SHARE * pairs ? 'citation' : 'surface';
}

/** Undefined unless the syllable is, or for want of a character may be, 一 or 不. */
export function changingWord({
  spelling,
  reading,
}: SyllableText): { citation: number; changed: number[] } | undefined {
  const word = CHANGING_WORDS.get(spelling);
  return word && (reading?.character ?? word.character) === word.character ? word : undefined;
}

/** The tone that the rules of sandhi give a syllable whose character is known, if they change it. */
export function sandhiTone(text: readonly SyllableText[], index: number): number | undefined {
  const { reading, endsRun: isLast } = text[index];
  const next = isLast ? undefined : text[index + 1].reading?.likeliest;
  if (!reading || next === undefined) return undefined;
  if (reading.character === '一') return next === 4 ? 2 : 4;
  if (reading.character === '不') return next === 4 ? 2 : undefined;
  return reading.likeliest === 3 && next === 3 ? 2 : undefined;
}

/**
 * The tones that a syllable could be heard or looked up with while its given tone is still right. Evidence for any of
 * them is evidence for the label.
 */
export function allowedTones(
  speech: Speech,
  text: readonly SyllableText[],
  index: number,
  convention: Convention,
): number[] {
  const given = speech.syllables[index].tone?.value;
  const { reading, endsRun: isLast } = text[index];
  const allowed = new Set<number>();
  const allowPair = (citation: number, surface: number, isOptional: boolean): void => {
    if (given === citation && (convention !== 'surface' || isOptional)) allowed.add(surface);
    if (given === surface && convention !== 'citation') allowed.add(citation);
  };

  if (precedesThirdTone(speech, text, index) && (reading?.tones.includes(3) ?? true)) {
    allowPair(3, 2, !isInsideWord(speech, index) || speech.syllables[index + 1].tone?.value !== 3);
  }
  // 一 keeps its tone in numbers and ordinals, so its change is never certain.
  const word = changingWord(text[index]);
  if (word && !isLast) for (const changed of word.changed) allowPair(word.citation, changed, true);
  // People label a weak tone 4 at a phrase's end either way (Hu and Chu, 3.2.2).
  if (isLast && given === NEUTRAL_TONE && reading?.tones.includes(4)) allowed.add(4);
  if (isLast && given === 4 && (reading?.tones.includes(4) ?? true)) allowed.add(NEUTRAL_TONE);
  // MFA's third IPA set writes a neutral tone after tone 3 just as it writes tone 1.
  const { from, to } = speech.syllables[index].phones;
  const isShortHigh = speech.phones.slice(from, to).some(({ label }) => /[^˥-˩]˥$/.test(label));
  if (isShortHigh && speech.syllables[index - 1]?.tone?.value === 3) allowed.add(NEUTRAL_TONE);
  return [...allowed];
}

/** Whether text alone can account for a syllable's tone: as a reading of the character, by sandhi, or as a weakening. */
export function fitsCharacter(speech: Speech, text: readonly SyllableText[], index: number): boolean {
  const given = speech.syllables[index].tone?.value ?? 0;
  const { reading } = text[index];
  if (!reading || reading.tones.includes(given)) return true;
  const before = text[index].startsRun ? undefined : text[index - 1];
  const isReduplicated = before?.reading?.character === reading.character;
  if (given === NEUTRAL_TONE) return before !== undefined;
  return (
    (given === 2 && reading.tones.includes(3) && precedesThirdTone(speech, text, index)) ||
    (given === 1 && isReduplicated) ||
    Boolean(changingWord(text[index])?.changed.includes(given))
  );
}

/** The next syllable is a tone 3 by its label or, as where it has changed or weakened itself, by its character. */
function precedesThirdTone({ syllables }: Speech, text: readonly SyllableText[], index: number): boolean {
  if (
    index + 1 >= syllables.length ||
    syllables[index + 1].start - syllables[index].end > MAX_SANDHI_PAUSE_SEC
  )
    return false;
  const { reading, lexical } = text[index + 1];
  return syllables[index + 1].tone?.value === 3 || (reading?.tones.includes(3) ?? lexical[2] > 0.5);
}

function isInsideWord({ syllables }: Speech, index: number): boolean {
  const { word, breakAfter } = syllables[index];
  // In a longer word, the bracketing may leave a tone 3 unchanged.
  const isWholeWord = syllables[index - 1]?.word !== word && syllables[index + 2]?.word !== word;
  return word >= 0 && syllables[index + 1].word === word && isWholeWord && (breakAfter ?? '0') === '0';
}
