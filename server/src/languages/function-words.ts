// Languages without tones, which need nothing but to be told apart, so that no model pools them.
import { readWritten } from '../prosody/labels';
import { generalLanguage } from './general';
import type { KnownLanguage } from './language';
import { isArpabet } from './phone-sets';

/** Frequent words that other languages seldom spell alike. They make up a fifth to a third of running speech. */
const FUNCTION_WORDS = {
  french:
    "les et est une je vous nous pas qui dans pour c'est c' qu' il elle avec sur au ce du ça oui euh très",
  german: 'der und ist nicht ich das ein eine zu mit auf für auch sich wir dem sie im aber sind dass',
  spanish: 'el los las y por pero muy una del es más yo su hay sí cuando usted qué con',
  portuguese: 'não uma os você é são muito com em ao eu ele ela isso então foi mas pra né',
  italian: 'che di è per sono gli della nel anche questo più perché alla ho sul dei delle',
  dutch: 'het een van ik niet dat zijn op voor maar ook wij hij naar nog wel',
  russian: 'и в не на что я он как это она но они мы вы с к из у то',
  english:
    "the and of to you that it is was for with he she his her this they have are not i'm don't what my",
};
const MIN_SHARE = 0.12;
const MIN_DIFFERENT_WORDS = 2;
/** So many words with next to none of them are another language's. */
const TELLING_WORDS = 30;

export const TONELESS_LANGUAGES = Object.entries(FUNCTION_WORDS).map(([id, list]): KnownLanguage => {
  const listed = new Set(list.split(' '));
  const listedIn = (words: readonly string[]): string[] =>
    words.map((word) => readWritten(word).text.toLowerCase()).filter((word) => listed.has(word));
  return {
    ...generalLanguage(id),
    allows: ({ words }) =>
      words.length < TELLING_WORDS || listedIn(words).length >= (MIN_SHARE / 4) * words.length,
    evidenceIn({ words, phones }) {
      const found = listedIn(words);
      if (found.length >= MIN_SHARE * words.length && new Set(found).size >= MIN_DIFFERENT_WORDS)
        return 'its commonest words';
      return id === 'english' && phones.length >= 3 && isArpabet(phones) ? 'ARPAbet phones' : undefined;
    },
  };
});
