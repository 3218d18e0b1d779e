// Pronunciation dictionaries as MFA reads them: a word, perhaps some probabilities, and its phones.
import { getOrAdd } from '../../base/collections';
import { UserError } from '../../base/errors';
import { mention } from '../../textgrid/spelling';

export interface Pronunciation {
  readonly phones: readonly string[];
  readonly probability: number;
}

/** By the word as `keyOf` spells it. */
export type Dictionary = ReadonlyMap<string, readonly Pronunciation[]>;

const COMMENT = /^(?:;;;|#(?:\s|$))/;
/** The CMU dictionary numbers a word's further pronunciations, and remarks on some. */
const [VARIANT_NUMBER, REMARK] = [/(?<=.)\(\d+\)$/, /\s#\s.*/];
/** Digits alone are phones in SAMPA, so a whole number counts only in a column of its own. */
const PROBABILITY = /^\s*(?:(\d*[.,]\d+(?:e-\d+)?)\s|([01])\t(?=.*\S \S|\d*[.,]\d))/;

export function keyOf(word: string): string {
  return word.normalize('NFC').replace(/’/g, "'");
}

/** Throws a UserError that names the first line without phones. */
export function readDictionary(text: string): Dictionary {
  const dictionary = new Map<string, Pronunciation[]>();
  text.split(/\r\n?|\n/).forEach((written, index) => {
    const line = written.trim();
    if (line === '' || COMMENT.test(line)) return;
    const [word] = line.split(/\s/, 1);
    let rest = line.slice(word.length).replace(REMARK, '');
    const numbers: number[] = [];
    for (let found = PROBABILITY.exec(rest); found; found = PROBABILITY.exec(rest)) {
      numbers.push(Number(found[0].replace(',', '.')));
      rest = rest.slice(found[0].length);
    }
    if (rest.trim() === '')
      throw new UserError(
        `line ${index + 1} has no phones after ${mention(word)}. Put a tab or a space before each.`,
      );
    const phones = rest.trim().split(/\s+/);
    const known = getOrAdd(dictionary, keyOf(word.replace(VARIANT_NUMBER, '')), () => []);
    if (!known.some((other) => other.phones.join(' ') === phones.join(' ')))
      known.push({ phones, probability: numbers[0] ?? 1 });
  });
  if (dictionary.size === 0) throw new UserError('it has no words.');
  return dictionary;
}
