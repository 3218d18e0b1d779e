import type { Random } from '../base/random';
import { LEXICON, type WordClass } from './lexicon';

/** 0 none, 1 prosodic word, 2 prosodic phrase, 3 intonation phrase, 4 sentence. */
export type BreakLevel = 0 | 1 | 2 | 3 | 4;

export interface SpokenSyllable {
  readonly character: string;
  /** Without its tone. */
  readonly pinyin: string;
  /** After sandhi. */
  tone: number;
  breakAfter: BreakLevel;
  endsWord: boolean;
  isProminent: boolean;
  /** Where there are no tones: its pitch accent, and its semitones at the start, middle and end. */
  readonly accent?: string;
  readonly shape?: readonly number[];
}

/** The lexical words that make one prosodic word. */
type ProsodicWord = readonly WordClass[];

const ACCENTED_PHRASE_SHARE = 0.6;

/** A sentence of one or two clauses, such as "今天 老师 在学校 买了 漂亮的 地图". */
export function composeSentence(random: Random): SpokenSyllable[] {
  const clauses = random.next() < 0.6 ? [firstClause(random), secondClause(random)] : [firstClause(random)];
  const syllables = clauses.flatMap((phrases) =>
    endingIn(
      3,
      phrases.flatMap((phrase) => speakPhrase(phrase, random)),
    ),
  );
  applyThirdToneSandhi(syllables);
  return endingIn(4, syllables);
}

function firstClause(random: Random): ProsodicWord[][] {
  const time: ProsodicWord[] = random.next() < 0.6 ? [['time']] : [];
  const subject: ProsodicWord[] = random.next() < 0.4 ? [['pronoun', 'linker'], ['person']] : [['person']];
  const place: ProsodicWord[][] = random.next() < 0.6 ? [[['at', 'place']]] : [];
  return [[...time, ...subject], ...place, ...predicate(random)];
}

function secondClause(random: Random): ProsodicWord[][] {
  return [[['conjunction'], ['person']], ...predicate(random)];
}

/** A long predicate is two prosodic phrases. */
function predicate(random: Random): ProsodicWord[][] {
  const adverb: ProsodicWord[] = random.next() < 0.4 ? [['adverb']] : [];
  const verb: ProsodicWord = [random.next() < 0.5 ? 'shortVerb' : 'verb', 'aspect'];
  const object: ProsodicWord[] = random.next() < 0.5 ? [['adjective', 'linker'], ['thing']] : [['thing']];
  const isLong = adverb.length + object.length === 3;
  return isLong ? [[...adverb, verb], object] : [[...adverb, verb, ...object]];
}

function speakPhrase(phrase: readonly ProsodicWord[], random: Random): SpokenSyllable[] {
  const words = phrase.map((classes) =>
    endingIn(
      1,
      classes.flatMap((wordClass) => speakWord(wordClass, random)),
    ),
  );
  if (random.next() < ACCENTED_PHRASE_SHARE) {
    const accented = random.pick(words).findLast((syllable) => syllable.tone !== 5);
    if (accented) accented.isProminent = true;
  }
  return endingIn(2, words.flat());
}

function speakWord(wordClass: WordClass, random: Random): SpokenSyllable[] {
  const { characters, pinyin } = random.pick(LEXICON[wordClass]);
  return pinyin.map((syllable, i) => ({
    character: characters[i],
    pinyin: syllable.slice(0, -1),
    tone: Number(syllable.at(-1)),
    breakAfter: 0,
    endsWord: i === pinyin.length - 1,
    isProminent: false,
  }));
}

function endingIn(level: BreakLevel, syllables: SpokenSyllable[]): SpokenSyllable[] {
  syllables[syllables.length - 1].breakAfter = level;
  return syllables;
}

/** A third tone before another rises: first inside prosodic words, then between those of one phrase. */
function applyThirdToneSandhi(syllables: readonly SpokenSyllable[]): void {
  for (const level of [0, 1]) {
    syllables.forEach((syllable, i) => {
      if (syllable.breakAfter === level && syllable.tone === 3 && syllables[i + 1].tone === 3)
        syllable.tone = 2;
    });
  }
}
