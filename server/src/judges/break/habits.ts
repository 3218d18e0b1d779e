// A large corpus is labelled in batches, and its labellers differ in where they draw the line between two levels. So
// a file is expected to lean as the files numbered around it do.
import { basename, extname } from 'node:path';
import * as v from 'valibot';
import { firstWhere } from '../../base/numbers';
import { finiteFloats } from '../../models/network/network';

/** So many files on each side count, and each reach is evidence of its own. */
export const HABIT_REACHES = [12, 100];
/** The information that a lean of zero is taken to have before any file is seen. */
const PRIOR_INFORMATION = 6;

export interface Habits {
  /** The training files' names, sorted. */
  readonly names: readonly string[];
  /** Before each file and after the last, the running totals of `surprises`. */
  readonly totals: Float32Array;
}

export const habitsSchema: v.GenericSchema<unknown, Habits> = v.object({
  names: v.array(v.string()),
  totals: finiteFloats,
});

export interface Surprises {
  readonly path: string;
  /** For each step between levels, the sum of label less probability, and then the sum of their variances. */
  readonly surprises: Float64Array;
}

export function habitsOf(files: readonly Surprises[], stepCount: number): Habits {
  const named = files.map(({ path, surprises }) => ({ name: nameOf(path), surprises }));
  named.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const width = 2 * stepCount;
  const totals = new Float32Array((named.length + 1) * width);
  named.forEach(({ surprises }, file) =>
    surprises.forEach((value, at) => (totals[(file + 1) * width + at] = totals[file * width + at] + value)),
  );
  return { names: named.map(({ name }) => name), totals };
}

/**
 * For each step and reach, how far the log odds of the higher level lean around a file. Files of its own name never
 * count, and a name that does not lie inside a numbered series has no lean.
 */
export function leansAround({ names, totals }: Habits, path: string, stepCount: number): number[][] {
  const name = nameOf(path);
  const from = firstWhere(names.length, (at) => names[at] >= name);
  const to = firstWhere(names.length, (at) => names[at] > name);
  const isInSeries = [names[from - 1], names[to]].every(
    (other) => other && seriesOf(other) === seriesOf(name),
  );
  const total = (file: number, at: number): number =>
    totals[Math.max(0, Math.min(names.length, file)) * 2 * stepCount + at];
  return Array.from({ length: stepCount }, (_, step) =>
    HABIT_REACHES.map((reach) => {
      const around = (at: number): number =>
        total(from, at) - total(from - reach, at) + total(to + reach, at) - total(to, at);
      return isInSeries ? around(2 * step) / (around(2 * step + 1) + PRIOR_INFORMATION) : 0;
    }),
  );
}

/** Numbers are padded, so that 9 sorts before 10. */
function nameOf(path: string): string {
  return basename(path, extname(path)).replace(/\d+/g, (digits) => digits.padStart(8, '0'));
}

function seriesOf(name: string): string {
  return name.replace(/\d+/g, '#');
}
