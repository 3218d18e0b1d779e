import { UserError } from '../../base/errors';
import type { ChartOptions, Control, OptionName } from '../../protocol/charts';
import { mention } from '../../textgrid/spelling';
import { parseTime } from '../editing/time';

const LENGTH_MM = { least: 20, most: 2000 };

/** Reads a chart's options. What a chart reads becomes the form above it, so the two cannot differ. */
export class Form {
  readonly controls: Control[] = [];

  constructor(readonly options: ChartOptions) {}

  /** Empty where nothing was given. */
  text(name: OptionName, label: string, placeholder: string): string {
    const value = this.given(name) ?? '';
    this.controls.push({ name, label, value, placeholder });
    return value;
  }

  time(name: OptionName, label: string, fallback: number): number {
    const given = this.given(name);
    const time = given === undefined ? fallback : parseTime(given);
    this.controls.push({ name, label, value: String(Number(time.toFixed(3))) });
    return time;
  }

  count(name: OptionName, label: string, fallback: number, most: number): number {
    const counts = namedAsIs(Array.from({ length: most }, (_, index) => `${index + 1}`));
    return Number(this.choice(name, label, counts, String(fallback)));
  }

  isOn(name: OptionName, label: string): boolean {
    return this.choice(name, label, namedAsIs(['on', 'off'])) === 'on';
  }

  /** Undefined where nothing was given. */
  millimetres(name: OptionName, label: string): number | undefined {
    const given = this.text(name, `${label} (mm)`, 'any');
    const length = Number(given.replace(/\s*mm$/i, '').replace(',', '.'));
    if (given === '' || (length >= LENGTH_MM.least && length <= LENGTH_MM.most)) return length || undefined;
    throw new UserError(
      `The ${name} is ${LENGTH_MM.least} to ${LENGTH_MM.most} mm, and cannot be ${mention(given)}.`,
    );
  }

  /** `choices` are values with their labels. A `placeholder` lets the person type another, which the caller must then list. */
  choice<Value extends string>(
    name: OptionName,
    label: string,
    choices: readonly (readonly [Value, string])[],
    fallback: Value = choices[0][0],
    placeholder?: string,
  ): Value {
    const wanted = this.given(name) ?? fallback;
    const [value] = choices.find(([choice]) => choice.trim() === wanted.trim()) ?? [];
    if (value === undefined) {
      const legal = choices.map(([choice]) => choice).join(', ');
      throw new UserError(`The option ${name} cannot be ${mention(wanted)}. Choose from ${legal}.`);
    }
    const listed = choices.map(([value, label]) => ({ value, label }));
    this.controls.push({ name, label, value, placeholder, choices: listed });
    return value;
  }

  private given(name: OptionName): string | undefined {
    return this.options[name]?.trim() || undefined;
  }
}

/** Choices whose labels are their values. */
export function namedAsIs(values: Iterable<string>): [string, string][] {
  return Array.from(values, (value) => [value, value]);
}
