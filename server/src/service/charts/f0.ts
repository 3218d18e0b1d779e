import { UserError } from '../../base/errors';
import { countOf, type TimeRange } from '../../base/units';
import { type DrawnTier, F0_CHART_WIDTH, f0Chart } from '../../charts/f0';
import type { Figure, Scale } from '../../charts/figure';
import { hasSound } from '../../corpus/entry';
import type { NewItem } from '../../protocol/grid-change';
import type { Grid, Tier } from '../../textgrid/grid';
import { itemsOf } from '../../textgrid/items';
import { mention } from '../../textgrid/spelling';
import { rangeOfParts, rowsOfParts, shownPitch } from '../timeline/pitch';
import type { ChartContext } from './context';
import { type Form, namedAsIs } from './form';

/** More items than this would be a grey band. */
const MOST_ITEMS = F0_CHART_WIDTH / 2;

export default async function f0({ corpus, path: given, form, sources }: ChartContext): Promise<Figure> {
  const { grid: paths } = corpus.files;
  const path = given ?? paths.find((each) => hasSound(corpus.entry(each))) ?? paths.at(0);
  if (path === undefined) throw new UserError('There is no TextGrid to draw.');
  const annotation = corpus.annotation(path);
  const { grid, fault } = annotation;
  const name = corpus.nameOf(path);
  if (fault)
    throw new UserError(
      `${name}, line ${annotation.positionAt(fault.span.start).line + 1}: ${fault.message}`,
    );

  const asked = {
    start: form.time('start', 'From (s)', grid.start),
    end: form.time('end', 'To (s)', grid.end),
  };
  const range = { start: Math.max(grid.start, asked.start), end: Math.min(grid.end, asked.end) };
  if (!(range.start < range.end)) {
    throw new UserError(
      `Nothing lies from ${asked.start} to ${asked.end} s: ${name} runs from ${grid.start} to ${grid.end} s.`,
    );
  }
  const unit = form.choice('scale', 'F0 in', [
    ['hz', 'Hz'],
    ['st', 'semitones'],
  ]);
  const chosenTiers = tiersNamed(grid, form.text('tiers', 'Tiers', 'all, or: words, 3'));

  sources.add(name, [{ path, ...range, label: name }]);
  const notes =
    given === undefined && paths.length > 1 ? [`The first of ${countOf(paths.length, 'file')}.`] : [];
  const tiers = chosenTiers.flatMap((tier): DrawnTier[] => {
    const items = itemsIn(tier, range);
    if (items.length > MOST_ITEMS) {
      notes.push(
        `Tier ${mention(tier.name)} has ${countOf(items.length, 'item')} here, too many to draw: choose a shorter stretch.`,
      );
      return [];
    }
    const sourced = items.map((item) => ({
      ...item,
      source: sources.add(`${tier.name}: ${item.label}`, [{ ...item, path, tier: tier.index }]),
    }));
    return [{ name: tier.name, kind: tier.kind, items: sourced }];
  });

  const channel = chosenChannel(form, (await corpus.sound(annotation)).mixed?.info.channelCount ?? 1);
  const parts = await shownPitch(corpus, annotation, channel);
  if (parts.length === 0) notes.push('This grid has no recording and no F0 file.');
  if (channel !== undefined) notes.push(`F0 of channel ${channel + 1}.`);
  const axis = { ...rangeOfParts(parts, range), unit };
  const [all, hasLetters] = [rowsOfParts(parts, range, Infinity), form.isOn('letters', 'Letters')];
  const redraw = (scale: Scale): Figure => {
    const drawn = rowsOfParts(parts, range, F0_CHART_WIDTH * scale.x);
    return f0Chart({ title: name, notes, range, axis, drawn, all, tiers, hasLetters, scale });
  };
  return { ...redraw({ x: 1, y: 1 }), redraw };
}

/** From 0. Undefined stands for the channel of whoever is speaking. */
function chosenChannel(form: Form, channelCount: number): number | undefined {
  if (channelCount < 2) return undefined;
  const channels = Array.from({ length: channelCount }, (_, at) => `${at + 1}`);
  const chosen = form.choice('channel', 'Channel', namedAsIs(['all', ...channels]));
  return chosen === 'all' ? undefined : Number(chosen) - 1;
}

/** By name or by number, in the order given. */
function tiersNamed({ tiers }: Grid, list: string): readonly Tier[] {
  if (list === '') return tiers;
  const names = tiers.some(({ name }) => name === list)
    ? [list]
    : list.split(/[,，;]/).map((name) => name.trim());
  return names.filter(Boolean).map((wanted) => {
    const tier =
      tiers.find(({ name }) => name.trim() === wanted) ??
      tiers.find(({ index }) => `${index + 1}` === wanted);
    if (tier) return tier;
    throw new UserError(
      `There is no tier ${mention(wanted)}. The grid has ${tiers.map(({ name }) => mention(name)).join(', ')}.`,
    );
  });
}

function itemsIn(tier: Tier, range: TimeRange): NewItem[] {
  return itemsOf(tier).filter(({ start, end }) =>
    tier.kind === 'point'
      ? start >= range.start && start <= range.end
      : end > range.start && start < range.end,
  );
}
