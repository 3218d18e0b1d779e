// Languages without tones, which need nothing but to be told apart, so that no model pools them.
import { lazy } from '../base/collections';
import { readWritten } from '../prosody/labels';
import { memoise } from '../prosody/memo';
import { generalLanguage } from './general';
import englishWords from './generated/words';
import type { KnownLanguage } from './language';
import { isArpabet } from './phone-sets';

/** Frequent words that other languages seldom spell alike. They make up a tenth to a third of running speech. */
const FUNCTION_WORDS = {
  french:
    "les et est une je vous nous pas qui dans pour c'est c' qu' il elle avec sur au ce du ça oui euh très",
  german: 'der und ist nicht ich das ein eine zu mit auf für auch sich wir dem sie im aber sind dass',
  spanish: 'el los las y por pero muy una del es más yo su hay sí cuando usted qué con',
  portuguese:
    'não uma os você é são muito com em ao eu ele ela isso então foi mas pra né nós também já mais tem um',
  italian: 'che di è per sono gli della nel anche questo più perché alla ho sul dei delle',
  dutch: 'het een van ik niet dat zijn op voor maar ook wij hij naar nog wel',
  russian: 'и в не на что я он как это она но они мы вы с к из у то',
};

/** Ukrainian, Belarusian and Serbian share many of Russian's commonest words. */
const OTHER_CYRILLIC = /[іїєґўјљњћђ]/i;

/** How much of a grid's words a list must hold. */
interface Coverage {
  /** To show its language: a share of the words, with so many different ones. */
  readonly showing: readonly { share: number; different: number }[];
  /** From this many words on, a smaller share rules it out. */
  readonly allowing: { share: number; words: number };
}

const OF_FUNCTION_WORDS: Coverage = {
  showing: [
    { share: 0.12, different: 2 },
    { share: 0.08, different: 5 },
  ],
  allowing: { share: 0.03, words: 30 },
};
/** It holds nine in ten words of English speech, and up to three in ten of French or Dutch. */
const OF_DICTIONARY: Coverage = {
  showing: [{ share: 0.6, different: 3 }],
  allowing: { share: 0.2, words: 4 },
};

const plainWord = memoise((label) => readWritten(label).text.toLowerCase().replaceAll('’', "'"));

function byWords(id: string, isListed: (word: string) => boolean, coverage: Coverage): KnownLanguage {
  const listedIn = (words: readonly string[]): string[] => words.map(plainWord).filter(isListed);
  const { showing, allowing } = coverage;
  const script = id === 'russian' ? /\p{Script=Cyrillic}/u : /\p{Script=Latin}/u;
  const isForeign = (words: readonly string[]): boolean =>
    id === 'russian' && OTHER_CYRILLIC.test(words.join());
  return {
    ...generalLanguage(id),
    allows: ({ words }) =>
      !isForeign(words) &&
      (words.length < allowing.words
        ? words.some((word) => script.test(word)) || !words.some((word) => /\p{L}/u.test(word))
        : listedIn(words).length >= allowing.share * words.length),
    evidenceIn({ words, phones }) {
      if (id === 'english' && phones.length >= 3 && isArpabet(phones)) return 'ARPAbet phones';
      const found = listedIn(words);
      const isShown = showing.some(
        ({ share, different }) => found.length >= share * words.length && new Set(found).size >= different,
      );
      return isShown && !isForeign(words) ? 'its commonest words' : undefined;
    },
  };
}

const english = lazy(() => new Set(['i', ...englishWords.split('\n')]));
const isEnglish = memoise((word) => english().has(word.replace(/(?:n't|'\w{1,2})$/, '')));

export const TONELESS_LANGUAGES = [
  { ...byWords('english', isEnglish, OF_DICTIONARY), isUnmistakable: true },
  ...Object.entries(FUNCTION_WORDS).map(([id, list]) => {
    const listed = new Set(list.split(' '));
    return byWords(id, (word) => listed.has(word), OF_FUNCTION_WORDS);
  }),
];
