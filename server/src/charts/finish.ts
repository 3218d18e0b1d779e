// Makes any figure fit a page: without the parts that a caption replaces, and at a size in millimetres.
import type { TopLevelSpec } from 'vega-lite';
import { UserError } from '../base/errors';
import type { PrintSize } from '../protocol/charts';
import { type Figure, heading, PADDING, type Scale } from './figure';
import { widthInEms } from './text-width';

export interface Finish extends PrintSize {
  readonly hasTitle: boolean;
  /** The legends, and the lines under the title. */
  readonly hasKey: boolean;
}

/** As in CSS and SVG. Lettering keeps its size, which is then 8 to 9 points. */
const PIXELS_PER_MM = 96 / 25.4;
const NOTE_FONT_SIZE = 12;
const LEAST_SCALE = 0.12;
const MOST_TRIES = 6;

/** The figure's spec, and its notes if the spec leaves them out. */
export async function finish(
  figure: Figure,
  options: Finish,
): Promise<{ spec: TopLevelSpec; notes: string[] }> {
  const { widthMm, heightMm } = options;
  const wanted = { x: widthMm && widthMm * PIXELS_PER_MM, y: heightMm && heightMm * PIXELS_PER_MM };
  const drawAt = (scale: Scale): { spec: TopLevelSpec; notes: string[] } => {
    const {
      spec,
      key = [],
      notes,
    } = figure.redraw?.(scale) ?? { ...figure, spec: scaled(figure.spec, scale) };
    const lines = options.hasKey ? [...key, ...notes] : [];
    const room = (wanted.x ?? Infinity) - 2 * PADDING;
    const title = heading(
      options.hasTitle ? figure.title : undefined,
      lines.flatMap((line) => wrapped(line, room)),
    );
    const config = { ...spec.config, legend: { ...spec.config?.legend, disable: !options.hasKey } };
    const limits = wanted.x ? { limit: room, frame: 'bounds' } : {};
    return {
      spec: { ...spec, config, title: title && { ...title, ...limits } } as TopLevelSpec,
      notes: options.hasKey ? [] : [...notes],
    };
  };
  if (!wanted.x && !wanted.y) return drawAt({ x: 1, y: 1 });

  // Only drawing tells how much room the axes and the lettering take.
  const { measureSpec } = await import('./render');
  const [full, half] = await Promise.all(
    [1, 0.5].map((both) => measureSpec(bare(drawAt({ x: both, y: both }).spec))),
  );
  const scale = { x: 1, y: 1 };
  for (let tries = 0; ; tries++) {
    const { spec, notes } = drawAt(scale);
    const size = await measureSpec(spec);
    const [spareX, spareY] = (['x', 'y'] as const).map((side) => (wanted[side] ?? size[side]) - size[side]);
    const fits = spareX >= 0 && spareY >= 0;
    if (fits && (tries >= MOST_TRIES || Math.max(spareX, spareY) < 3)) {
      const padding = { left: PADDING, top: PADDING, right: PADDING + spareX, bottom: PADDING + spareY };
      return { spec: { ...spec, padding }, notes };
    }
    if (tries > MOST_TRIES) {
      const [width, height] = [size.x, size.y].map((pixels) => Math.ceil(pixels / PIXELS_PER_MM));
      throw new UserError(
        `This figure needs at least ${spareX < 0 ? `${width} mm of width` : `${height} mm of height`}. Without its title and key it may need less.`,
      );
    }
    for (const [side, spare] of [
      ['x', spareX],
      ['y', spareY],
    ] as const) {
      if (wanted[side])
        scale[side] = Math.max(
          LEAST_SCALE,
          scale[side] + (spare - 1) / Math.max(1, 2 * (full[side] - half[side])),
        );
    }
  }
}

function bare(spec: TopLevelSpec): TopLevelSpec {
  return { ...spec, title: undefined };
}

/** Scales the panels of a spec, and nothing that is in them. */
function scaled<Spec extends object>(spec: Spec, scale: Scale): Spec {
  const entries = Object.entries(spec).map(([key, value]: [string, unknown]) => {
    if (key === 'width' || key === 'height') {
      const factor = key === 'width' ? scale.x : scale.y;
      return [
        key,
        typeof value === 'number' ? value * factor : { step: (value as { step: number }).step * factor },
      ];
    }
    if (key === 'spec') return [key, scaled(value as object, scale)];
    return [key, key.endsWith('concat') ? (value as object[]).map((part) => scaled(part, scale)) : value];
  });
  return Object.fromEntries(entries) as Spec;
}

function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthInEms(longer) * NOTE_FONT_SIZE <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
