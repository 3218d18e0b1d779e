import { InvalidArgumentError, Option } from 'commander';
import { parseUnit, UNIT_FORMS } from '../melody/units';

/** `--format text|json|...`; the first is the default. */
export function formatOption(formats: readonly string[] = ['text', 'json']): Option {
  return new Option('--format <format>', 'the form of the output').choices(formats).default(formats[0]);
}

export function filesFromOption(): Option {
  return new Option(
    '--files-from <list>',
    'also take the paths in this file, one a line; - is standard input',
  );
}

export function unitOption(meaning = 'what one contour is'): Option {
  return new Option('--unit <unit>', `${meaning}: ${UNIT_FORMS}`).argParser(parseUnit);
}

/** Parses an option's value. */
export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

/** Parses an option's value. */
export function nonNegativeNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !(value >= 0 && value < Infinity))
    throw new InvalidArgumentError('It must be a number, 0 or more.');
  return value;
}
