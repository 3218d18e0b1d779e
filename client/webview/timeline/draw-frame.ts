// What is drawn around and over the rows: the ruler, the selection, the flags and the play bar.
import { clamp } from '../../../server/src/base/numbers';
import type { TimeRange } from '../../../server/src/base/units';
import type { Flag } from '../../../server/src/protocol/timeline';
import type { Theme } from '../shared/theme';
import { dragged } from './draw-tiers';
import type { Pen } from './pen';
import type { Timeline } from './timeline';
import { GUTTER, roundStep } from './viewport';

const PIXELS_PER_TICK = 80;
const TIME_LABEL_WIDTH = 56;
export const FLAG_MARK_RADIUS = 6;
/** Boundaries closer than this on average would hatch the signals. */
const LEAST_GUIDE_SPACING = 20;

export function drawFrame(pen: Pen, timeline: Timeline): void {
  const { view, layout } = timeline;
  for (const { bottom, height } of [layout.waveform, layout.spectrogram, ...layout.tiers]) {
    if (height > 0) pen.across(0, view.right, bottom, pen.theme.faint);
  }
  for (const y of [layout.ruler.bottom, layout.pitch.bottom, layout.playBar.top])
    pen.across(GUTTER, view.right, y, pen.theme.muted);
  pen.upright(
    GUTTER,
    { top: layout.ruler.bottom, height: layout.playBar.top - layout.ruler.bottom },
    pen.theme.muted,
  );
  pen.text('Time (s)', GUTTER - 7, 11, { align: 'right' });
  pen.clipped(GUTTER, view.right, { top: 0, height: layout.height }, () => {
    drawRuler(pen, timeline);
    drawGuides(pen, timeline);
    drawSelection(pen, timeline);
    drawFlags(pen, timeline);
    drawPlayBar(pen, timeline);
  });
}

export function flagColour({ severity }: Flag, theme: Theme): string {
  return severity === 'error' ? theme.error : severity === 'hint' ? theme.muted : theme.flag;
}

/** The parts of the view that a click on the play bar plays: before, in and after the selection. */
export function playBarParts({ view, selection }: Timeline): TimeRange[] {
  const [from, to] = [selection.start, selection.end].map((time) => clamp(time, view.start, view.end));
  return [
    { start: view.start, end: from },
    from < to ? selection : { start: from, end: to },
    { start: to, end: view.end },
  ].filter(({ start, end }) => end > start);
}

/** The stretch that is marked: the selection, or a boundary that is being dragged. */
function markedRange({ drag, selection }: Timeline): TimeRange {
  return drag ? { start: drag.to, end: drag.to } : selection;
}

function drawRuler(pen: Pen, timeline: Timeline): void {
  const { view, layout } = timeline;
  const { start, end } = markedRange(timeline);
  // The times of the selection are written outside its ends.
  const isTaken = (x: number): boolean =>
    Math.abs(x - (view.xOf(end) + TIME_LABEL_WIDTH / 2)) < TIME_LABEL_WIDTH * 0.8 ||
    (start < end && Math.abs(x - (view.xOf(start) - TIME_LABEL_WIDTH / 2)) < TIME_LABEL_WIDTH * 0.8);
  const step = roundStep(PIXELS_PER_TICK * view.secPerPixel);
  const decimals = Math.max(0, -Math.floor(Math.log10(step)));
  for (let tick = Math.ceil((5 * view.start) / step); (tick * step) / 5 <= view.end; tick++) {
    const time = (tick * step) / 5;
    const x = view.xOf(time);
    const height = tick % 5 === 0 ? 7 : 3;
    pen.upright(x, { top: layout.ruler.bottom - height, height }, pen.theme.muted);
    if (tick % 5 === 0 && x < view.right - 14 && !isTaken(x))
      pen.text(time.toFixed(decimals), x, 11, { align: x < GUTTER + 14 ? 'left' : 'center' });
  }
}

/** The selected tier's boundaries, carried up through the signals. */
function drawGuides(pen: Pen, timeline: Timeline): void {
  const { view, layout } = timeline;
  const tier = timeline.tier ?? timeline.tiers.at(0);
  const items = tier?.within(view) ?? [];
  if (!tier || items.length > view.width / LEAST_GUIDE_SPACING) return;
  const band = { top: layout.ruler.bottom, height: layout.pitch.bottom - layout.ruler.bottom };
  pen.context.globalAlpha = 0.35;
  for (const item of items) pen.upright(view.xOf(dragged(timeline, tier, item).end), band, pen.theme.primary);
  pen.context.globalAlpha = 1;
}

function drawSelection(pen: Pen, timeline: Timeline): void {
  const { view, layout, drag, item, tier } = timeline;
  const { start, end } = markedRange(timeline);
  const [left, right] = [start, end].map((time) => clamp(view.xOf(time), 0, view.right + 2));
  const signals = { top: layout.ruler.bottom, height: layout.pitch.bottom - layout.ruler.bottom };
  const litRow = tier && item?.start === start && item.end === end ? layout.tiers[tier.index] : undefined;
  for (const band of [signals, ...layout.tiers])
    if (band !== litRow) pen.box(left, right, band, pen.theme.selection);
  for (const x of [left, right])
    pen.upright(
      x,
      drag ? { ...signals, height: layout.playBar.top - signals.top } : signals,
      pen.theme.cursor,
    );

  const label = (time: number, x: number, side: -1 | 1): void => {
    const text = time.toFixed(view.secPerPixel < 1e-4 ? 5 : 3);
    const width = pen.widthOf(text) + 10;
    const from = side === 1 ? x : x - width;
    pen.box(from, from + width, { top: 2, height: 15 }, pen.theme.paper);
    pen.text(text, from + width / 2, 11, { colour: pen.theme.cursor, isBold: true });
  };
  if (end > start) label(start, left, -1);
  label(end, right, 1);
}

function drawFlags(pen: Pen, { view, layout, flags }: Timeline): void {
  let lastX = -Infinity;
  for (const flag of flags) {
    if (flag.end < view.start || flag.start > view.end) continue;
    const colour = flagColour(flag, pen.theme);
    const [left, right] = [view.xOf(flag.start), view.xOf(flag.end)];
    const x = (left + right) / 2;
    if (Math.abs(x - lastX) < 2) continue;
    lastX = x;
    const row = layout.tiers.at(flag.tierIndex ?? Infinity);
    if (row) {
      const [from, to] = [Math.max(0, Math.min(left, x - 8)), Math.min(view.right, Math.max(right, x + 8))];
      pen.box(from, to, { top: row.bottom - 4, height: 4 }, colour);
    }
    pen.context.beginPath();
    pen.context.moveTo(x - FLAG_MARK_RADIUS, layout.ruler.bottom - 8);
    pen.context.lineTo(x + FLAG_MARK_RADIUS, layout.ruler.bottom - 8);
    pen.context.lineTo(x, layout.ruler.bottom + 3);
    pen.context.fillStyle = colour;
    pen.context.fill();
  }
}

function drawPlayBar(pen: Pen, timeline: Timeline): void {
  const { view, layout, sources, selection } = timeline;
  const band = { top: layout.playBar.top + 3, height: layout.playBar.height - 5 };
  for (const part of playBarParts(timeline)) {
    const [left, right] = [Math.max(GUTTER, view.xOf(part.start)), Math.min(view.right, view.xOf(part.end))];
    pen.box(left + 1, right - 1, band, part === selection ? pen.theme.marked : pen.theme.faint);
    const duration = `${(part.end - part.start).toFixed(3)} s`;
    const text = [sources?.audio ? `▶ ${duration}` : duration, duration].find(
      (one) => pen.widthOf(one) < right - left - 2,
    );
    if (text) pen.text(text, (left + right) / 2, band.top + band.height / 2 + 1, { colour: pen.theme.ink });
  }
}
