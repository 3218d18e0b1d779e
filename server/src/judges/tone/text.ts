// What a take's phones and characters say about its tones. Nothing here reads a tone.
import { hashText } from '../../base/random';
import type { Speech } from '../../prosody/speech';
import { endsRun } from '../cdm/units';
import { type Reading, readCharacters } from '../../languages/mandarin/characters';
import { lexicalTones } from '../../languages/mandarin/lexicon';
import { spellingOf } from '../../languages/mandarin/spelling';

export interface SyllableText {
  readonly spelling: string;
  readonly reading?: Reading;
  /** The probability of each citation tone, from the toneless syllables around it. */
  readonly lexical: readonly number[];
  /**
   * Hashes of the contexts in which the corpus's own tones are counted: the syllable alone, after the one before it and
   * before the next. Then the same three for its character, if it has one.
   */
  readonly keys: readonly number[];
  /** Whether a pause follows, which blocks sandhi. */
  readonly endsRun: boolean;
}

const texts = new WeakMap<Speech, SyllableText[]>();

export function textOf(speech: Speech): SyllableText[] {
  let text = texts.get(speech);
  if (!text) texts.set(speech, (text = readText(speech)));
  return text;
}

function readText({ syllables }: Speech): SyllableText[] {
  const spellings = syllables.map(spellingOf);
  const readings = readCharacters(
    syllables.map(({ text }) => text),
    spellings,
  );
  const lexical = lexicalTones(spellings);
  const sounds = spellings.map((spelling) => hashText(`${spelling} `));
  return spellings.map((spelling, index) => {
    const reading = readings[index];
    const inContexts = (own: number, nameAt: (at: number) => string | undefined): number[] => [
      own,
      hashText(`<${nameAt(index - 1) ?? ''}`, own),
      hashText(`>${nameAt(index + 1) ?? ''}`, own),
    ];
    const keys = inContexts(sounds[index], (at) => spellings[at]);
    if (reading)
      keys.push(...inContexts(hashText(reading.character, sounds[index]), (at) => readings[at]?.character));
    return { spelling, reading, lexical: lexical[index], keys, endsRun: endsRun(syllables, index) };
  });
}
