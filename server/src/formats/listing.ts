// What the formats share that list one timed label after another: aligners' and recognisers' output, and subtitles.
import { groupBy } from '../base/collections';
import { median } from '../base/numbers';
import type { Span } from '../base/span';
import { countOf } from '../base/units';
import { isCommonPause, isNoise } from '../prosody/labels';
import type { Grid } from '../textgrid/grid';
import { formatNumber, mention } from '../textgrid/spelling';
import { type LocatedItem, locatedGrid, type LocatedTier, NOWHERE, Report } from './located';

export interface Line extends Span {
  /** Without the spaces around it. */
  readonly text: string;
}

export interface ListedItem extends LocatedItem {
  readonly tier: string;
  readonly speaker?: string;
}

/** Tools that round a start and a duration apart let labels overlap by up to two frames. */
const MOST_OVERLAP_SEC = 0.0201;
const LEAST_SEC = 0.001;
const MOST_LAYERS = 20;
/** The median word lasts longer than this, even in fast Mandarin. */
const LONGEST_PHONE_SEC = 0.115;

export function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g), ({ 1: line, index }) => ({
    start: index,
    end: index + line.length,
    text: line.trim(),
  }));
}

/** NaN for anything but a plain decimal number. */
export function numberIn(field = ''): number {
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?$/i.test(field) ? Number(field) : NaN;
}

/** Takes off the noise that arithmetic leaves on a time. */
export function tidyTime(sec: number): number {
  return Number(sec.toFixed(7));
}

/** For formats that hold words and phones alike. */
export function soundLikePhones(items: readonly ListedItem[]): boolean {
  const spoken = items.filter(({ label }) => !isCommonPause(label) && !isNoise(label));
  return (
    spoken.length >= 5 &&
    spoken.every(({ label }) => label.length <= 4) &&
    median(spoken.map(({ start, end }) => end - start)) < LONGEST_PHONE_SEC
  );
}

/** A tier for each name and speaker, in which no interval is without length or overlaps another. */
export function listedGrid(
  text: string,
  items: readonly ListedItem[],
  report: Report,
  leastEnd?: number,
): Grid {
  const sound = items.filter(({ start, end, span }) => {
    if (start < 0) report.malformed(span, `This starts at ${formatNumber(start)} s, before the recording`);
    else if (end < start)
      report.malformed(
        span,
        `This ends at ${formatNumber(end)} s, before it starts at ${formatNumber(start)} s`,
      );
    return start >= 0 && end >= start;
  });
  if (items.length + report.faults.length === 0) report.malformed(NOWHERE, 'The file holds no timed label');
  const tiers = [...groupBy(sound, ({ tier, speaker }) => (speaker ? `${speaker} - ${tier}` : tier))];
  return locatedGrid(
    text,
    tiers.flatMap(([name, own]) => inLayers(name, own, report)),
    report,
    leastEnd,
  );
}

/** The grid of a file that may hold several recordings, where one is asked for. */
export function soleRecording(text: string, grids: ReadonlyMap<string, Grid>): Grid {
  if (grids.size === 1) return [...grids.values()][0];
  const report = new Report();
  if (grids.size > 1)
    report.malformed(
      NOWHERE,
      `It holds ${countOf(grids.size, 'recording')}, so convert it into a folder with --out`,
    );
  return listedGrid(text, [], report);
}

function inLayers(name: string, items: readonly ListedItem[], report: Report): LocatedTier[] {
  const layers: LocatedItem[][] = [[]];
  const note = (what: string): unknown => report.losses.add(`On tier ${mention(name)}, ${what}`);
  const reachOf = (layer: readonly LocatedItem[]): number => layer.at(-1)?.end ?? 0;
  for (const item of items.toSorted((a, b) => a.start - b.start)) {
    if (item.end === item.start && isCommonPause(item.label)) {
      note('pauses without length are left out');
      continue;
    }
    let layer = layers.find((each) => reachOf(each) <= item.start + MOST_OVERLAP_SEC);
    if (!layer && layers.length === MOST_LAYERS) {
      report.malformed(item.span, `More than ${MOST_LAYERS} labels overlap here`);
      continue;
    }
    if (!layer) layers.push((layer = []));
    const start = Math.max(item.start, reachOf(layer));
    const end = item.end > start ? item.end : tidyTime(start + LEAST_SEC);
    if (start > item.start) note('labels that overlap by 20 ms or less start where the one before ends');
    if (end > item.end) note('labels without length get 1 ms');
    layer.push({ ...item, start, end });
  }
  if (layers.length > 1) note('labels that overlap others go on a tier of their own');
  return layers.map((own, at) => ({ name: at === 0 ? name : `${name} ${at + 1}`, items: own }));
}
