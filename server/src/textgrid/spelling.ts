import { shorten } from '../base/text';

// How Praat spells numbers and strings.

const UNDEFINED_NUMBER = '--undefined--';

/** The first of C's `%.15g`, `%.16g` and `%.17g` that reads back exactly. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return UNDEFINED_NUMBER;
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const shortest = String(value);
  const size = Math.abs(value);
  // The shortest spelling is also the nearest of its length, so it is C's unless that has a tie to round.
  if (size >= 1e-4 && size < 1e15 && (shortest.length <= 16 || !mayTie(value))) return shortest;
  const digits = [15, 16].find((count) => Number(value.toPrecision(count)) === value) ?? 17;
  const [mantissa, exponentText] = roundHalfEven(value, digits).split('e');
  const exponent = Number(exponentText);
  const figures = mantissa.replace(/[-.]/g, '').replace(/0+$/, '');
  const sign = value < 0 ? '-' : '';
  if (exponent < -4 || exponent >= digits) {
    const power = String(Math.abs(exponent)).padStart(2, '0');
    return `${sign}${withPoint(figures, 1)}e${exponent < 0 ? '-' : '+'}${power}`;
  }
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${figures}`;
  return sign + withPoint(figures.padEnd(exponent + 1, '0'), exponent + 1);
}

function withPoint(figures: string, wholeCount: number): string {
  return figures.length > wholeCount
    ? `${figures.slice(0, wholeCount)}.${figures.slice(wholeCount)}`
    : figures;
}

/** Only a short binary fraction has a decimal spelling that ends within 18 figures. */
function mayTie(value: number): boolean {
  return Number.isInteger(value * 2 ** 30);
}

/** Exponential notation. C rounds an exact tie to even, JavaScript away from zero; times from float32 meet ties. */
function roundHalfEven(value: number, digits: number): string {
  const tie = mayTie(value) ? /^(-?\d\.\d*[02468])50*(e.*)$/.exec(value.toExponential(60)) : null;
  const isTie = tie !== null && tie[1].replace(/\D/g, '').length === digits;
  return isTie ? tie[1] + tie[2] : value.toExponential(digits - 1);
}

const HEXADECIMAL = /^([-+]?)0x([\da-f]+)\.?([\da-f]*)(?:p([-+]?\d+))?/i;
const DECIMAL = /^([-+]?\d+\.?\d*)([eE][-+]?\d*)?(%?)/;

/** What Praat makes of a word where it needs a real number (NaN is its "undefined"), and what it leaves unread. */
export function parseNumber(word: string): { value: number; rest: string } {
  const slash = word.indexOf('/');
  if (slash < 0) return parsePrefix(word);
  const [above, below] = [parsePrefix(word.slice(0, slash)), parsePrefix(word.slice(slash + 1))];
  return { value: finiteOrNaN(above.value / below.value), rest: above.rest + below.rest };
}

function parsePrefix(word: string): { value: number; rest: string } {
  const hex = HEXADECIMAL.exec(word);
  if (hex) {
    const [all, sign, whole, fraction, power = '0'] = hex;
    const size = parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
    return { value: finiteOrNaN(sign === '-' ? -size : size), rest: word.slice(all.length) };
  }
  const decimal = DECIMAL.exec(word);
  if (!decimal) return { value: NaN, rest: word };
  const [all, mantissa, exponent = '', percent] = decimal;
  const value = Number(mantissa + exponent) * (percent ? 0.01 : 1);
  return { value: finiteOrNaN(value), rest: word.slice(all.length) };
}

function finiteOrNaN(value: number): number {
  return Number.isFinite(value) ? value : NaN;
}

/** A label or name as it stands in a text file. */
export function quote(label: string, lineEnd = '\n'): string {
  const doubled = label.includes('"') ? label.replaceAll('"', '""') : label;
  return `"${lineEnd === '\n' ? doubled : doubled.replace(/\r?\n/g, lineEnd)}"`;
}

const MOST_SHOWN = 40;

/** A label or word as it stands in a message: on one line, and cut short. */
export function mention(label: string): string {
  return `"${shorten(label, MOST_SHOWN).replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}"`;
}
