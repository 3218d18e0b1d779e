// Weighs the sources of evidence by a conditional logit. Fit it to evidence about takes that the sources never saw:
// that is what calibrates it.
import * as v from 'valibot';
import { indicesWhere, sigmoid, softmax, sum, zeros } from '../base/numbers';
import { fitLogit, type Prior } from '../models/classifiers/conditional-logit';
import { type ByFeature, type FeatureNames, type Features, joinRows, namesOf, rowsOf } from './features';

export type Weights = ByFeature<number>;

/** Weights for each set of sources that enough sites had, the richest first. */
export type Combiner = readonly Weights[];

export const combinerSchema: v.GenericSchema<unknown, Combiner> = v.pipe(
  v.array(v.record(v.string(), v.record(v.string(), v.pipe(v.number(), v.finite())))),
  v.nonEmpty(),
);

export interface Example {
  /** For each site, a row for each candidate. A site lacks a source whose first feature is NaN in its first row. */
  readonly features: Features;
  /** For each site, the candidate that its label chose, or -1 to leave the site out. */
  readonly given: ArrayLike<number>;
}

export interface CombinerOptions {
  /** With one, the question is yes or no, and the row speaks for yes. */
  readonly candidates: number;
  /** The sources that a site may lack, or that an ablation leaves out, the most useful first. */
  readonly optional?: readonly string[];
  /** In place of `optional`: the very sets of such sources to fit, the richest first and the empty set last. */
  readonly sets?: readonly (readonly string[])[];
  /** What is believed before any file is seen. On a small corpus it counts for much. */
  readonly priors?: ByFeature<Prior>;
  /** For the features without a prior of their own. */
  readonly deviation?: number;
  /** The share of labels that are taken to be wrong. */
  readonly errorRate?: number;
}

/** An optional source counts only if so many sites have it. */
const MIN_SITES = 150;

export function fitCombiner(examples: readonly Example[], options: CombinerOptions): Combiner {
  const {
    candidates,
    sets,
    optional = sets?.flat() ?? [],
    priors = {},
    deviation = 1,
    errorRate = 0.01,
  } = options;
  const layouts = examples.flatMap(({ features }) => Object.entries(features).filter(([, own]) => own));
  const allNames = namesOf(Object.fromEntries(layouts));
  const subsets =
    sets ??
    optional.reduceRight<string[][]>(
      (sets, source) => [...sets.map((set) => [source, ...set]), ...sets],
      [[]],
    );
  return subsets.flatMap((sources) => {
    const sites = examples.map(({ features, given }) => {
      const hasSources = sourceTest(features, sources);
      return indicesWhere(given.length, (site) => given[site] >= 0 && hasSources(site * candidates));
    });
    if (sources.length > 0 && sum(sites.map(({ length }) => length)) < MIN_SITES) return [];
    const names = allNames.filter(([source]) => !optional.includes(source) || sources.includes(source));
    const tables = examples.map(({ features }, at) => rowsOf(features, names, rowsAt(sites[at], candidates)));
    const fitted = fitLogit(
      {
        rows: joinRows(tables),
        candidates,
        chosen: examples.flatMap(({ given }, at) => sites[at].map((site) => given[site])),
      },
      names.map(([source, name]) => priors[source]?.[name] ?? { mean: 0, deviation }),
      errorRate,
    );
    return [weightsOf(names, fitted)];
  });
}

export function weightsOf(names: FeatureNames, values: ArrayLike<number>): Weights {
  const weights: Record<string, Record<string, number>> = {};
  names.forEach(([source, name], at) => ((weights[source] ??= {})[name] = values[at]));
  return weights;
}

/** For each site, the probability of each candidate (or of no and yes), by the richest weights whose sources it has. */
export function combine(
  combiner: Combiner,
  features: Features,
  siteCount: number,
  candidates: number,
): number[][] {
  const tests = combiner.map((weights) => sourceTest(features, Object.keys(weights)));
  const scores: number[][] = [];
  const posteriors: number[][] = [];
  for (let site = 0; site < siteCount; site++) {
    const first = site * candidates;
    let set = 0;
    while (set < combiner.length - 1 && !tests[set](first)) set++;
    const own = (scores[set] ??= scoresOf(combiner[set], features, siteCount * candidates));
    posteriors.push(
      candidates > 1
        ? softmax(own.slice(first, first + candidates))
        : [sigmoid(-own[site]), sigmoid(own[site])],
    );
  }
  return posteriors;
}

function scoresOf(weights: Weights, features: Features, rowCount: number): number[] {
  const scores = zeros(rowCount);
  for (const source in weights) {
    for (const name in weights[source]) {
      const [weight, values] = [weights[source][name], features[source]?.[name]];
      if (values) for (let row = 0; row < rowCount; row++) scores[row] += weight * (values[row] || 0);
    }
  }
  return scores;
}

/** Tests whether a row has all of some sources. */
function sourceTest(features: Features, sources: readonly string[]): (row: number) => boolean {
  const firsts = sources.flatMap((source) => Object.values(features[source] ?? {}).slice(0, 1));
  return (row) => {
    for (const first of firsts) if (Number.isNaN(first[row])) return false;
    return firsts.length === sources.length;
  };
}

function rowsAt(sites: readonly number[], candidates: number): number[] {
  const rows: number[] = [];
  for (const site of sites) for (let at = 0; at < candidates; at++) rows.push(site * candidates + at);
  return rows;
}
