import { getOrAdd } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { isSpeechRole } from '../../prosody/tier-names';
import type { AgreementOptions, Disagreement, Side, TierAgreement } from '../../protocol/agreement';
import { agreeTiers, settleDispute } from '../../textgrid/agree';
import { type BySide, otherSide } from '../../textgrid/agreement/dispute';
import { Tally } from '../../textgrid/agreement/tally';
import { matchTiers } from '../../textgrid/compare/match-tiers';
import { describeExtent } from '../../textgrid/diff';
import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { describeAt, doubtsAbout, refuseIfNoGrid } from './load';
import type { FilePair } from './pairs';

/** Above it, the number was probably meant as milliseconds. */
const MAX_TOLERANCE_SEC = 1;
/** Grids whose extents differ by more than this share are not of one recording. */
const MOST_EXTENT_CHANGE = 0.1;

export interface FoundDisagreement extends Disagreement {
  fileA: string;
  fileB: string;
  /** In A, from 0. */
  tierIndex: number;
}

export interface PairAgreement {
  readonly tiers: { readonly names: BySide<string>; readonly tally: Tally }[];
  readonly disagreements: FoundDisagreement[];
  readonly notes: string[];
  /** A's interval tiers, if points were compared. */
  readonly unitTiers: string[];
}

export interface Agreement {
  /** The pairs of files that were compared. */
  files: number;
  tolerance: number;
  tiers: TierAgreement[];
  disagreements: FoundDisagreement[];
  notes: string[];
  unitTiers: string[];
}

/** Pools the pairs. One that cannot be compared is left out with a note; if none can be, that is a UserError. */
export async function agreeFiles(
  pairs: readonly FilePair[],
  { tolerance }: AgreementOptions,
  compare: (a: string, b: string) => PairAgreement | Promise<PairAgreement>,
): Promise<Agreement> {
  if (!(tolerance >= 0 && tolerance <= MAX_TOLERANCE_SEC))
    throw new UserError(`The tolerance must be from 0 to ${MAX_TOLERANCE_SEC} second: 20 ms is 0.02.`);
  const results: PairAgreement[] = [];
  const leftOut: string[] = [];
  let firstRefusal: UserError | undefined;
  for (const { a, b } of pairs) {
    try {
      if (a && b) results.push(await compare(a, b));
      else leftOut.push(`Left out: ${a ?? b} has no partner in the other folder.`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      firstRefusal ??= error;
      leftOut.push(`Left out: ${error.message}`);
    }
  }
  if (results.length === 0 && firstRefusal) throw firstRefusal;

  const pooled = new Map<string, PairAgreement['tiers'][number]>();
  for (const { names, tally } of results.flatMap(({ tiers }) => tiers))
    getOrAdd(pooled, JSON.stringify(names), () => ({ names, tally: new Tally() })).tally.add(tally);
  return {
    files: results.length,
    tolerance,
    tiers: [...pooled.values()].map(({ names, tally }) => ({
      tier: names.a,
      tierB: names.b,
      ...tally.figures(),
    })),
    disagreements: results.flatMap(({ disagreements }) => disagreements),
    notes: [...leftOut, ...results.flatMap(({ notes }) => notes)],
    unitTiers: [...new Set(results.flatMap(({ unitTiers }) => unitTiers))],
  };
}

/** Throws UserError for two grids that are no annotations of one recording. */
export function agreePair(sides: BySide<Annotation>, options: AgreementOptions): PairAgreement {
  const { a, b } = sides;
  const compared = compareTiers(sides, options);
  const used = new Set(compared.flatMap(({ tiers }) => [tiers.a, tiers.b]));
  const notes = [a, b].flatMap((side) => [
    ...doubtsAbout(side),
    ...(options.tiers ? [] : side.grid.tiers)
      .filter((tier) => !used.has(tier))
      .map(
        (tier) => `${side.path}: tier ${mention(tier.name)} is left out, as the other side has none like it.`,
      ),
  ]);
  const hasPoints = compared.some(({ tiers }) => tiers.a.kind === 'point');
  return {
    tiers: compared.map(({ tiers, tally }) => ({ names: { a: tiers.a.name, b: tiers.b.name }, tally })),
    disagreements: compared.flatMap(({ tiers: { a: tier }, disputes }) =>
      disputes.map(({ kind, start, end, message, a: inA, b: inB }) => ({
        ...{ fileA: a.path, fileB: b.path, tier: tier.name, tierIndex: tier.index },
        ...{ kind, start, end, message, a: inA, b: inB },
      })),
    ),
    notes,
    unitTiers: hasPoints
      ? a.grid.tiers.filter(({ kind }) => kind === 'interval').map(({ name }) => name)
      : [],
  };
}

/** It holds only what is in dispute and no start time, so it outlasts the settling of what comes before it. */
export function idOfDisagreement(tierIndex: number, { kind, end, a, b }: Omit<Disagreement, 'tier'>): string {
  const contents = [a, b].map((items) => items.map((item) => (kind === 'time' ? item.end : item.label)));
  return JSON.stringify([tierIndex, kind, end, contents]);
}

/** The edits to the other side's grid that settle a disagreement for `winner`. */
export function takeSide(
  sides: BySide<Annotation>,
  options: AgreementOptions,
  id: string,
  winner: Side,
): SpanEdit[] {
  const loser = sides[otherSide(winner)];
  if (loser.fault) throw new UserError(`Mend this first. ${describeAt(loser, loser.fault)}`);
  for (const { tiers, disputes } of compareTiers(sides, options)) {
    const dispute = disputes.find((each) => idOfDisagreement(tiers.a.index, each) === id);
    if (dispute) return settleDispute(loser.grid, tiers, dispute, winner);
  }
  throw new UserError('This disagreement is gone: one of the grids has changed there.');
}

function compareTiers(
  sides: BySide<Annotation>,
  options: AgreementOptions,
): (ReturnType<typeof agreeTiers> & { tiers: BySide<Tier> })[] {
  const { a, b } = sides;
  [a, b].forEach(refuseIfNoGrid);
  const change = Math.abs(a.grid.start - b.grid.start) + Math.abs(a.grid.end - b.grid.end);
  if (change > MOST_EXTENT_CHANGE * Math.max(a.grid.end - a.grid.start, b.grid.end - b.grid.start)) {
    const extents = `${a.path} spans ${describeExtent(a.grid)} and ${b.path} ${describeExtent(b.grid)}`;
    throw new UserError(`${extents}, so they are not of one recording.`);
  }
  const units = options.per === undefined ? undefined : tierNamed(a, options.per);
  if (units && (units.kind === 'point' || units.labels.length === 0))
    throw new UserError(`${a.path}: tier ${mention(units.name)} has no intervals to compare points in.`);
  const pairs = options.tiers
    ? [...new Set(options.tiers)].map((names) => namedPair(sides, names))
    : matchedPairs(sides);
  // Aligners spell a pause in many ways. On a tier of categories, `#` or `_` may mean something.
  const isPause = (label: string): boolean => a.layout.isPause(label) || b.layout.isPause(label);
  const holdsSpeech = (side: Annotation, { index }: Tier): boolean =>
    isSpeechRole(side.layout.tiers[index].role);
  return pairs.map((tiers) => {
    const isSpeech = holdsSpeech(a, tiers.a) || holdsSpeech(b, tiers.b);
    return { tiers, ...agreeTiers(tiers, options, units, isSpeech ? isPause : undefined) };
  });
}

function matchedPairs({ a, b }: BySide<Annotation>): BySide<Tier>[] {
  const matches = matchTiers(a.grid.tiers, b.grid.tiers);
  if (matches.size === 0) {
    throw new UserError(
      `${a.path} (${listTiers(a)}) and ${b.path} (${listTiers(b)}) have no tier in common. Pair two as in --tier anna=ben.`,
    );
  }
  return Array.from(matches, ([inA, inB]) => ({ a: inA, b: inB })).sort((x, y) => x.a.index - y.a.index);
}

function namedPair({ a, b }: BySide<Annotation>, names: string): BySide<Tier> {
  const isOneName = !names.includes('=') || a.grid.tiers.some(({ name }) => name === names);
  const [nameA, ...rest] = isOneName ? [names, names] : names.split('=');
  const tiers = { a: tierNamed(a, nameA), b: tierNamed(b, rest.join('=')) };
  if (tiers.a.kind === tiers.b.kind) return tiers;
  throw new UserError(
    `Tier ${mention(nameA)} of ${a.path} has ${tiers.a.kind}s, and ${mention(tiers.b.name)} of ${b.path} has ${tiers.b.kind}s.`,
  );
}

function tierNamed(annotation: Annotation, name: string): Tier {
  const [tier, twin] = annotation.grid.tiers.filter((each) => each.name.trim() === name.trim());
  if (twin) throw new UserError(`${annotation.path} has two tiers named ${mention(name)}.`);
  if (tier) return tier;
  throw new UserError(`${annotation.path} has no tier ${mention(name)}, only ${listTiers(annotation)}.`);
}

function listTiers({ grid }: Annotation): string {
  return grid.tiers.map(({ name }) => mention(name)).join(', ') || 'no tiers';
}
