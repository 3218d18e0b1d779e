import { clamp } from '../../../server/src/base/numbers';
import type { Band } from './layout';
import type { Pen } from './pen';
import type { Placed, SoundTile, Tiles } from './tiles';
import type { Timeline } from './timeline';
import { GUTTER, roundStep } from './viewport';

const FULL_SCALE = 32767;
/** Quieter sound is not magnified further, so that silence looks silent. */
const LEAST_PEAK = 0.02 * FULL_SCALE;
/** The darkest level moves in steps of this many, so that tiles are seldom painted again. */
const LOUDEST_STEP = 6;
/** The loudest few decibels are all drawn at full ink, which makes formants stand out. */
const SATURATED_DB = 6;

const paintings = new WeakMap<SoundTile, { key: string; canvas: OffscreenCanvas }>();

/** Draws the waveform and the spectrogram. Tells whether the pictures were all there. */
export function drawSound(pen: Pen, timeline: Timeline, tiles: Tiles): boolean {
  const { layout, view } = timeline;
  if (layout.waveform.height === 0) return timeline.sources !== undefined;
  const { placed, isComplete } = tiles.cover();
  if (placed.length > 0) drawWaveform(pen, timeline, placed);
  else pen.placeholder(tiles.failure || 'Reading the recording…', view, layout.waveform);

  if (layout.spectrogram.height === 0) return isComplete;
  if (tiles.isCloseEnoughForSpectrogram) drawSpectrogram(pen, timeline, placed, tiles.loudest);
  else pen.placeholder('Zoom in to see the spectrogram.', view, layout.spectrogram);
  return isComplete;
}

/** Fills the outline of columns of peaks, from `left` on. */
export function tracePeaks(
  { context }: Pen,
  peaks: Int16Array,
  at: { left: number; columnWidth: number; band: Band; peak: number },
): void {
  const middle = at.band.top + at.band.height / 2;
  const pixelsPerUnit = (at.band.height / 2 - 2) / at.peak;
  const count = peaks.length / 2;
  // The outline runs on past both edges, so that neighbouring tiles meet, and is a pixel thick in silence.
  const xOf = (column: number): number =>
    at.left + (column + 0.5) * at.columnWidth + (column < 0 ? -1 : column < count ? 0 : 1);
  context.beginPath();
  for (let column = -1; column <= count; column++) {
    context.lineTo(xOf(column), middle - peaks[2 * clamp(column, 0, count - 1) + 1] * pixelsPerUnit - 0.5);
  }
  for (let column = count; column >= -1; column--) {
    context.lineTo(xOf(column), middle - peaks[2 * clamp(column, 0, count - 1)] * pixelsPerUnit + 0.5);
  }
  context.fill();
}

export function highestPeak(peaks: Int16Array): number {
  let highest = LEAST_PEAK;
  for (const value of peaks) highest = Math.max(highest, Math.abs(value));
  return highest;
}

function drawWaveform(pen: Pen, { layout, view }: Timeline, placed: readonly Placed[]): void {
  const band = layout.waveform;
  // As in Praat, the loudest visible sample fills the row.
  let peak = LEAST_PEAK;
  for (const { tile } of placed) {
    const columnAt = (time: number): number => Math.max(0, Math.floor((time - tile.start) / 2 ** tile.level));
    peak = Math.max(
      peak,
      highestPeak(tile.peaks.subarray(2 * columnAt(view.start), 2 * columnAt(view.end) + 2)),
    );
  }
  for (const { tile, start, end } of placed) {
    pen.clipped(Math.max(GUTTER, view.xOf(start)), view.xOf(end), band, () => {
      pen.context.fillStyle = pen.theme.ink;
      const columnWidth = 2 ** tile.level / view.secPerPixel;
      tracePeaks(pen, tile.peaks, { left: view.xOf(tile.start), columnWidth, band, peak });
    });
  }
  const amplitude = (peak / FULL_SCALE).toFixed(2);
  pen.text(amplitude, GUTTER - 7, band.top + 9, { align: 'right' });
  pen.text(`−${amplitude}`, GUTTER - 7, band.bottom - 9, { align: 'right' });
}

function drawSpectrogram(pen: Pen, timeline: Timeline, placed: readonly Placed[], loudest: number): void {
  const { view, layout } = timeline;
  const band = layout.spectrogram;
  let topHz = 0;
  for (const { tile, start, end } of placed) {
    if (!tile.spectrogram) continue;
    topHz = tile.spectrogram.topHz;
    const painting = painted(tile, timeline, Math.ceil(loudest / LOUDEST_STEP) * LOUDEST_STEP);
    const [left, right] = [Math.floor(view.xOf(tile.start)), Math.ceil(view.xOf(tile.end))];
    pen.clipped(Math.max(GUTTER, view.xOf(start)), view.xOf(end), band, () =>
      pen.context.drawImage(painting, left, band.top, right - left, band.height),
    );
  }
  if (topHz === 0) return;
  const stepHz = roundStep((topHz * 26) / band.height);
  for (let hz = stepHz; hz < topHz * (1 - 6 / band.height); hz += stepHz) {
    const y = band.bottom - (band.height * hz) / topHz;
    pen.across(GUTTER - 4, GUTTER, y, pen.theme.muted);
    pen.text(`${hz / 1000} kHz`, GUTTER - 7, y, { align: 'right' });
  }
}

/** The tile's spectrogram as ink on the theme's paper. */
function painted(tile: SoundTile, { theme, settings }: Timeline, loudest: number): OffscreenCanvas {
  const key = `${theme.ink} ${theme.paper} ${loudest} ${settings.dynamicRangeDb}`;
  const kept = paintings.get(tile);
  if (kept?.key === key) return kept.canvas;

  const { levels, rows, dbPerLevel } = tile.spectrogram as NonNullable<SoundTile['spectrogram']>;
  const columns = levels.length / rows;
  const opacities = Uint8ClampedArray.from({ length: 256 }, (_, level) => {
    const belowDb = (loudest - level) * dbPerLevel - SATURATED_DB;
    return 255 * Math.max(0, 1 - belowDb / settings.dynamicRangeDb) ** 1.5;
  });
  const image = new ImageData(columns, rows);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      image.data[4 * ((rows - 1 - row) * columns + column) + 3] = opacities[levels[column * rows + row]];
    }
  }
  const canvas = new OffscreenCanvas(columns, rows);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.putImageData(image, 0, 0);
  for (const [operation, colour] of [
    ['source-in', theme.ink],
    ['destination-over', theme.paper],
  ] as const) {
    context.globalCompositeOperation = operation;
    context.fillStyle = colour;
    context.fillRect(0, 0, columns, rows);
  }
  paintings.set(tile, { key, canvas });
  return canvas;
}
