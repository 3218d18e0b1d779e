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
const PROBABILITY = /^\s*(?:(\d*[.,]\d+(?:e-\d+)?|\de-\d+)\s|([01])\t(?=.*\S \S|\d*[.,]\d))/i;
const DECIMAL = /^\p{Nd}+[.,]\p{Nd}+$/u;
/** A first field that a spreadsheet has quoted, or joined to the next with a comma or semicolon. */
const CSV_FIELD = /^".+"$|.[,;]./;

export function keyOf(word: string): string {
  return word.normalize('NFC').replace(/’/g, "'");
}

/** Throws a UserError that names the first line that it cannot read. */
export function readDictionary(text: string): Dictionary {
  const dictionary = new Map<string, Pronunciation[]>();
  text.split(/\r\n?|\n/).forEach((written, index) => {
    const line = written.trim();
    if (line === '' || COMMENT.test(line)) return;
    const [word] = line.split(line.includes('\t') ? /\s*\t/ : /\s/, 1);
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
    if (phones.some((phone) => DECIMAL.test(phone)))
      throw new UserError(
        `line ${index + 1} has a number among its phones. Probabilities come right after the word.`,
      );
    const known = getOrAdd(dictionary, keyOf(word.replace(VARIANT_NUMBER, '')), () => []);
    if (!known.some((other) => other.phones.join(' ') === phones.join(' ')))
      known.push({ phones, probability: numbers[0] ?? 1 });
  });
  if (dictionary.size === 0) throw new UserError('it has no words.');
  if ([...dictionary.keys()].filter((word) => CSV_FIELD.test(word)).length > dictionary.size / 2)
    throw new UserError('it is a CSV file. Put a tab or a space after each word, and no quotes.');
  return dictionary;
}
