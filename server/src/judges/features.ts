// Named feature columns, grouped by source. A model finds its features by name, so their order never matters, a
// source can be left out to see what it adds, and a stored model goes on working when a feature comes or goes.
import * as v from 'valibot';
import { getOrAdd } from '../base/collections';
import { zeros } from '../base/numbers';

/** One feature's value in each row; NaN where it is unknown. */
export type Column = ArrayLike<number>;

/** Something for each feature, by source and then by name. */
export type ByFeature<T> = Readonly<Record<string, Readonly<Record<string, T>> | undefined>>;

/** The features of a take's sites, such as `{ timing: { pause, lengthening }, sound: undefined }`. */
export type Features = ByFeature<Column>;

/** The features that a model reads, in its own order. */
export type FeatureNames = readonly (readonly [source: string, name: string])[];

export const featureNamesSchema = v.array(v.tuple([v.string(), v.string()]));

export function namesOf(features: ByFeature<unknown>): FeatureNames {
  return Object.entries(features).flatMap(([source, own]) =>
    Object.keys(own ?? {}).map((name) => [source, name] as const),
  );
}

/** From a list such as "timing: pause lengthening; sound: reset". */
export function namesIn(list: string): FeatureNames {
  return list.split(';').flatMap((group) => {
    const [source, ...names] = group.trim().split(/:?\s+/);
    return names.map((name) => [source, name] as const);
  });
}

export function withoutSources<T>(features: ByFeature<T>, sources: readonly string[]): ByFeature<T> {
  return Object.fromEntries(Object.entries(features).filter(([source]) => !sources.includes(source)));
}

/** A row of the named features for each of the given rows. A feature that is lacking is NaN. */
export function rowsOf(features: Features, names: FeatureNames, rows: readonly number[]): Float32Array {
  const table = new Float32Array(rows.length * names.length).fill(NaN);
  names.forEach(([source, name], feature) => {
    const values = features[source]?.[name];
    if (values)
      for (let at = 0; at < rows.length; at++) table[at * names.length + feature] = values[rows[at]];
  });
  return table;
}

export function joinRows(tables: readonly Float32Array[]): Float32Array {
  const joined = new Float32Array(tables.reduce((length, table) => length + table.length, 0));
  tables.reduce((first, table) => (joined.set(table, first), first + table.length), 0);
  return joined;
}

export function column<T>(
  items: readonly T[],
  valueOf: (item: T, index: number) => number | boolean,
): number[] {
  const values = zeros(items.length);
  for (let at = 0; at < values.length; at++) values[at] = Number(valueOf(items[at], at));
  return values;
}

/** The values of the rows `step` later. */
export function shifted(values: readonly number[], step: number, beyond = NaN): number[] {
  const later = zeros(values.length);
  for (let at = 0; at < later.length; at++)
    later[at] = at + step >= 0 && at + step < values.length ? values[at + step] : beyond;
  return later;
}

/** A name that is spelt anew for every take is slow as a key. */
const stepNames = new Map<string, Map<number, string>>();

/** A feature for each step, named as in `pause-1`, `pause+0` and `pause+1`. */
export function atSteps(
  name: string,
  steps: readonly number[],
  columnAt: (step: number) => Column,
): Record<string, Column> {
  const names = getOrAdd(stepNames, name, () => new Map<number, string>());
  const columns: Record<string, Column> = {};
  for (const step of steps)
    columns[getOrAdd(names, step, () => `${name}${step < 0 ? '' : '+'}${step}`)] = columnAt(step);
  return columns;
}

/** A column's values at the neighbouring rows. */
export function windowOf(
  name: string,
  values: readonly number[],
  steps: readonly number[],
): Record<string, Column> {
  return atSteps(name, steps, (step) => shifted(values, step));
}
