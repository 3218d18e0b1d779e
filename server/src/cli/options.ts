import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { Unit } from '../protocol/melody';
import { parseUnit, UNIT_FORMS } from '../melody/units';

/** A command on some paths. `what` says what they may be. */
export function pathsCommand(
  what = 'grids, or folders to search',
): Command<[string[]], { filesFrom?: string }> {
  return new Command().argument('[path...]', what).addOption(filesFromOption());
}

/** The same, with `--format text|json`. */
export function corpusCommand(what?: string): Command<[string[]], { filesFrom?: string; format: string }> {
  return pathsCommand(what).addOption(formatOption());
}

/** `--format text|json|...`; the first is the default. */
export function formatOption(formats = ['text', 'json']): Option<'--format <format>', undefined, string> {
  return new Option('--format <format>', 'the form of the output').choices(formats).default(formats[0]);
}

export function filesFromOption(): Option<'--files-from <list>'> {
  return new Option(
    '--files-from <list>',
    'also take the paths in this file, one a line; - is standard input',
  );
}

export function unitOption(
  meaning = 'what one contour is',
): Option<'--unit <unit>', undefined, undefined, Unit> {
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

/** Gathers the values of an option that may be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** "--min-hz" for "minHz". */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
