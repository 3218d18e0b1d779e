import { LRUCache } from 'lru-cache';
import type { Band } from './layout';
import type { Pen, TextStyle } from './pen';
import { isSameTime, type Item, type Tier } from './tier';
import type { Timeline } from './timeline';
import { GUTTER } from './viewport';

const LABEL_SIZES = { usual: 14, small: 11 };
const NARROWEST_LABELLED = 7;
/** A label is squeezed to this share of its width before it is cut. */
const TIGHTEST_SQUEEZE = 0.7;
const POINT_LABEL_WIDTH = 120;
export const ADD_HANDLE_RADIUS = 5;

/** Labels as they were fitted to their room. Measuring text is the dearest part of a frame. */
const fitted = new LRUCache<string, { lines: string[]; size: number }>({ max: 4000 });

export function drawTiers(pen: Pen, timeline: Timeline): void {
  const { view, layout } = timeline;
  for (const tier of timeline.tiers) {
    const band = layout.tiers[tier.index];
    drawName(pen, tier, band, tier === timeline.tier);
    pen.clipped(GUTTER, view.right, band, () => {
      const items = tier.within(view).map((item) => dragged(timeline, tier, item));
      const selected = tier === timeline.tier ? timeline.item : undefined;
      if (selected && !tier.hasPoints) {
        const { start, end } = dragged(timeline, tier, selected);
        pen.box(Math.max(0, view.xOf(start)), Math.min(view.right, view.xOf(end)), band, pen.theme.marked);
      }
      if (tier.hasPoints) drawPoints(pen, timeline, items, band, selected);
      else drawIntervals(pen, timeline, items, band);
      drawCursorMark(pen, timeline, tier, band);
    });
  }
}

/** An item as it will be when the drag ends. */
export function dragged({ drag }: Timeline, tier: Tier, item: Item): Item {
  if (!drag?.tiers.includes(tier.index)) return item;
  const moved = (time: number): number => (isSameTime(time, drag.from) ? drag.to : time);
  return { ...item, start: moved(item.start), end: moved(item.end) };
}

function drawName(pen: Pen, tier: Tier, band: Band, isSelected: boolean): void {
  if (isSelected) pen.box(0, 3, band, pen.theme.cursor);
  pen.text(String(tier.index + 1), 10, band.top + band.height / 2, { size: 9 });
  const style = { colour: pen.theme.ink, isBold: isSelected, align: 'right', size: 12 } as const;
  drawFitted(pen, tier.data.name, GUTTER - 7, GUTTER - 24, band, style);
}

function drawIntervals(pen: Pen, { view }: Timeline, items: readonly Item[], band: Band): void {
  const isCrowded = items.length > view.width / 6;
  let lastLine = -Infinity;
  let lastEnd = items.at(0)?.start ?? 0;
  for (const { start, end, label } of items) {
    const [left, right] = [view.xOf(start), view.xOf(end)];
    if (!isSameTime(start, lastEnd)) {
      // A gap is greyed, and an overlap is reddened.
      pen.box(
        Math.max(0, view.xOf(lastEnd)),
        Math.min(view.right, left),
        band,
        start > lastEnd ? pen.theme.faint : pen.theme.selection,
      );
    }
    lastEnd = end;
    for (const x of [left, right]) {
      if (Math.abs(x - lastLine) < (isCrowded ? 2 : 0.5)) continue;
      pen.upright(x, band, pen.theme.primary, isCrowded ? 1 : 2);
      lastLine = x;
    }
    const [from, to] = [Math.max(GUTTER, left), Math.min(view.right, right)];
    if (label && to - from >= NARROWEST_LABELLED) {
      drawFitted(pen, label, (from + to) / 2, to - from - 3, band, { colour: pen.theme.ink });
    }
  }
}

function drawPoints(pen: Pen, { view }: Timeline, items: readonly Item[], band: Band, selected?: Item): void {
  let lastLine = -Infinity;
  items.forEach(({ start, label, index }, place) => {
    const x = view.xOf(start);
    if (index === selected?.index) pen.box(x - 10, x + 10, band, pen.theme.marked);
    if (x - lastLine < 2) return;
    const room = Math.min(POINT_LABEL_WIDTH, x - lastLine, view.xOf(items[place + 1]?.start ?? Infinity) - x);
    lastLine = x;
    const isLabelled = label !== '' && room >= NARROWEST_LABELLED;
    const height = isLabelled ? Math.max(3, (band.height - 18) / 2) : band.height / 2;
    for (const top of [band.top, band.bottom - height]) pen.upright(x, { top, height }, pen.theme.primary, 2);
    if (isLabelled)
      drawFitted(
        pen,
        label,
        x,
        room,
        { ...band, top: band.top + height, height: band.height - 2 * height },
        { colour: pen.theme.ink },
      );
  });
}

/** As in Praat: a boundary under the cursor is lit, and where there is none, a ring adds one. */
function drawCursorMark(pen: Pen, timeline: Timeline, tier: Tier, band: Band): void {
  if (timeline.hasRange || timeline.drag) return;
  const x = timeline.view.xOf(timeline.selection.start);
  if (tier.boundaryNear(timeline.selection.start) !== undefined) {
    if (tier === timeline.tier && !tier.hasPoints) pen.upright(x, band, pen.theme.cursor, 3);
  } else if (timeline.isEditable && timeline.selection.start > tier.data.start) {
    pen.upright(x, { top: band.top + 2 * ADD_HANDLE_RADIUS, height: band.height }, pen.theme.faint, 2);
    pen.context.beginPath();
    pen.context.arc(x, band.top + ADD_HANDLE_RADIUS + 1, ADD_HANDLE_RADIUS - 1, 0, 2 * Math.PI);
    pen.context.strokeStyle = pen.theme.primary;
    pen.context.lineWidth = 1.5;
    pen.context.stroke();
  }
}

function drawFitted(pen: Pen, text: string, x: number, width: number, band: Band, style: TextStyle): void {
  const key = `${Math.round(width)} ${band.height} ${style.size} ${text}`;
  const fit = fitted.get(key) ?? fitText(pen, text, width, band.height, style.size ?? LABEL_SIZES.usual);
  fitted.set(key, fit);
  const lineHeight = fit.size + 2;
  const firstY = band.top + (band.height - (fit.lines.length - 1) * lineHeight) / 2 + 1;
  fit.lines.forEach((line, row) =>
    pen.text(line, x, firstY + row * lineHeight, { ...style, size: fit.size, maxWidth: width }),
  );
}

/** At the usual size if it fits; else smaller, wrapped, squeezed, and at last cut. */
function fitText(
  pen: Pen,
  text: string,
  width: number,
  height: number,
  usualSize: number,
): { lines: string[]; size: number } {
  if (pen.widthOf(text, { size: usualSize }) <= width) return { lines: [text], size: usualSize };
  const size = LABEL_SIZES.small;
  const characters = [...text];
  const perLine = (characters.length * width) / pen.widthOf(text, { size });
  const mostSqueezed = Math.max(1, Math.floor(perLine / TIGHTEST_SQUEEZE));
  const mostLines = Math.max(1, Math.floor((height - 2) / (size + 2)));
  if (characters.length <= mostSqueezed && (mostLines === 1 || !text.includes(' ')))
    return { lines: [text], size };

  // The first letter alone would pass for the label.
  if (perLine < 2) return { lines: ['…'], size };

  const lines: string[] = [];
  let from = 0;
  while (from < characters.length && lines.length < mostLines) {
    let to = from + Math.max(1, Math.floor(perLine));
    const space = characters.lastIndexOf(' ', to);
    if (to < characters.length && space > from && lines.length < mostLines - 1) to = space + 1;
    lines.push(characters.slice(from, to).join('').trim());
    from = to;
    // A few letters a line are harder to read than one cut line.
    if (perLine < 6) break;
  }
  if (from < characters.length) lines.push(`${lines.pop()}…`);
  return { lines, size };
}
