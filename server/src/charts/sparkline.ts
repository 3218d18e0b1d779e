/** One curve of a small picture. Its values are semitones, evenly spaced; NaN leaves a gap. */
interface Sparkline {
  readonly values: ArrayLike<number>;
  /** Blue unless given. */
  readonly colour?: keyof typeof COLOURS;
  readonly isDashed?: boolean;
}

interface PictureSize {
  readonly width: number;
  readonly height: number;
}

/** An image cannot read the theme, so each colour has a contrast above 3:1 on white and on the dark themes. */
const COLOURS = { blue: '#2f86d6', orange: '#d2691e', green: '#2e9960', grey: '#858585' };
const MARGIN_PX = 3;
/** The height always covers at least this, so that a level contour looks level. */
const LEAST_SPAN_ST = 6;
const PIXELS_PER_POINT = 2;
const BLOCKS = '▁▂▃▄▅▆▇█';

/**
 * A small picture of contours on common axes, as an SVG data URI for hovers and lists. Each line fills the
 * width, and later lines are drawn on top. Its length depends on the width, not on the number of values.
 */
export function sparkline(
  lines: readonly Sparkline[],
  size: PictureSize = { width: 96, height: 28 },
): string {
  const { width, height } = size;
  const thinned = lines.map((line) => thin(line.values, Math.floor(width / PIXELS_PER_POINT)));
  const drawn = thinned.flat().filter(Number.isFinite);
  const [low, high] = [Math.min(...drawn), Math.max(...drawn)];
  const pixelsPerSt = (height - 2 * MARGIN_PX) / Math.max(LEAST_SPAN_ST, high - low);

  const paths = lines.map(({ colour = 'blue', isDashed }, index) => {
    const values = thinned[index];
    const steps = values.map((value, point) => {
      if (!Number.isFinite(value)) return '';
      const x = MARGIN_PX + ((width - 2 * MARGIN_PX) * point) / Math.max(1, values.length - 1);
      const y = height / 2 - (value - (low + high) / 2) * pixelsPerSt;
      const position = `${x.toFixed(1)} ${y.toFixed(1)}`;
      // The empty stroke after a move shows a lone value as a dot.
      return Number.isFinite(values[point - 1]) ? `L${position}` : `M${position}h0`;
    });
    const dashes = isDashed ? ' stroke-dasharray="3 4"' : '';
    return `<path d="${steps.join('')}" stroke="${COLOURS[colour]}"${dashes}/>`;
  });
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
    `<rect width="100%" height="100%" rx="3" fill="${COLOURS.grey}" fill-opacity=".12"/>` +
    `<g fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">${paths.join('')}</g></svg>`;
  return `data:image/svg+xml;base64,${btoa(svg)}`;
}

/** A contour in block characters, for editors that show no pictures. Unvoiced parts are dots. */
export function textSparkline(values: ArrayLike<number>, length = 8): string {
  const points = thin(values, length);
  const voiced = points.filter(Number.isFinite);
  const [low, high] = [Math.min(...voiced), Math.max(...voiced)];
  const heightOf = (st: number): number =>
    0.5 + (st - (low + high) / 2) / Math.max(LEAST_SPAN_ST, high - low);
  return points.map((st) => BLOCKS[Math.round(heightOf(st) * (BLOCKS.length - 1))] ?? '·').join('');
}

function thin(values: ArrayLike<number>, mostPoints: number): number[] {
  const length = Math.min(values.length, mostPoints);
  const stride = (values.length - 1) / Math.max(1, length - 1);
  return Array.from({ length }, (_, point) => values[Math.round(point * stride)]);
}
