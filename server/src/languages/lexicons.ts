// Apart from `index.ts`, as dictionaries are large and only models need them.
import { readWritten } from '../prosody/labels';
import { memoise } from '../prosody/memo';
import type { Lexicon } from './lexicon';
import { mandarinLexicon } from './mandarin/lexicon';
import { ipaManner } from './manner';

const LEXICONS: Readonly<Partial<Record<string, Lexicon>>> = { mandarin: mandarinLexicon };

const ONSETS = [/glide|liquid|nasal|vowel/, /^voiced/, /stop|affricate/, /./];
const onsetOf = memoise((initial) => {
  const manner = ipaManner(initial.slice(initial.lastIndexOf(' ') + 1));
  return initial === '' ? 0 : 1 + ONSETS.findIndex((pattern) => pattern.test(manner));
});

/** A language without a dictionary has only the corpus's own words. */
const GENERAL: Lexicon = {
  lookUp: ({ syllables, words, language }) => ({
    spellings: syllables.map(({ initial, final }) => initial + final),
    onsets: syllables.map(({ initial }) => onsetOf(initial)),
    morphemes: syllables.map(({ word }, index) => {
      if (word < 0) return undefined;
      const toneless = language.tones?.notation.strip(readWritten(words[word].text).text.toLowerCase());
      return `${toneless} ${index - words[word].syllables.from}`;
    }),
  }),
};

export function lexiconOf(languageId: string): Lexicon {
  return (Object.hasOwn(LEXICONS, languageId) && LEXICONS[languageId]) || GENERAL;
}
