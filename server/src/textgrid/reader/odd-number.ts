import { replace, type Span } from '../../base/span';
import type { SyntaxFault } from '../grid';
import { formatNumber, mention, parseNumber } from '../spelling';

export const MAX_NUMBER_LENGTH = 40;

const USUAL = /^[-+]?\d+\.?\d*(?:[eE][-+]?\d+)?$/;
const NOT_QUITE_USUAL = /^[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?$/;
const CLOCK_TIME = /^(?:(\d+):)?(\d+):(\d+(?:[.,]\d+)?)$/;

/** The value that the writer meant by a number that is more than digits and a point, and what is wrong with it. */
export function readOddNumber(word: string, span: Span): { value: number; fault?: SyntaxFault } {
  const isAscii = !/[^\0-\x7f]/.test(word);
  const isRefused = word.length > MAX_NUMBER_LENGTH || !isAscii || !/^[-+\d]/.test(word);
  const { value: praatValue, rest } = parseNumber(word.slice(0, 400));
  if (!isRefused && USUAL.test(word) && !Number.isNaN(praatValue)) return { value: praatValue };

  const meant = word.length > 400 ? undefined : meaningOf(word);
  const value = meant?.value ?? praatValue;
  const isHarmless = !isRefused && praatValue === value && (meant !== undefined || !/\d/.test(rest));
  const spelling = meant?.spelling ?? formatNumber(value);
  const repair = Number.isNaN(value)
    ? undefined
    : {
        title: `Write ${spelling}`,
        isSafe: isHarmless || !!meant?.isCertain,
        edits: [replace(span, spelling)],
      };

  let message = `Praat reads ${mention(word)} as ${formatNumber(praatValue)}`;
  if (isRefused) message = `Praat refuses the file: ${whyRefused(word)}`;
  else if (isHarmless) message += ', but most other programs cannot read it';
  else if (Number.isNaN(praatValue)) {
    message = `Praat reads ${mention(word)} as an undefined time, and drops items that it cannot sort by their start`;
  } else message += meant ? `, not ${spelling}` : ' and drops the rest';
  return { value, fault: { kind: 'number', span, message, isHarmless, repair } };
}

function meaningOf(word: string): { value: number; spelling: string; isCertain: boolean } | undefined {
  const clock = CLOCK_TIME.exec(word);
  if (clock) {
    const [, hours = '0', minutes, seconds] = clock;
    const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.'));
    const value = Number(total.toPrecision(15));
    return { value, spelling: formatNumber(value), isCertain: false };
  }
  if (!NOT_QUITE_USUAL.test(word)) return undefined;
  const usual = word
    .replace('−', '-')
    .replace(',', '.')
    .replace(/^([-+]?)\./, '$10.');
  const value = Number(usual);
  if (!Number.isFinite(value)) return undefined;
  const spelling = usual.length > MAX_NUMBER_LENGTH ? formatNumber(value) : usual;
  // The comma of 1,250 may also set off thousands.
  return { value, spelling, isCertain: !/^[1-9]\d{0,2},\d{3}$/.test(word) };
}

function whyRefused(word: string): string {
  if (word.length > MAX_NUMBER_LENGTH) return `a number may have at most ${MAX_NUMBER_LENGTH} characters`;
  if (/[^\0-\x7f]/.test(word)) return `${mention(word)} has a character that is not ASCII`;
  return `${mention(word)} is no number to it, as it does not start with a digit or a sign`;
}
