import { UserError } from '../../base/errors';
import type { FrameGrid } from '../../protocol/search';

export function refuseFaultyFrames({
  hop,
  rate,
  framing = 'centred',
  window,
}: Partial<FrameGrid>): FrameGrid {
  if (!isCount(hop) || !isCount(rate))
    throw new UserError("Durations in frames need the spectrogram's hop, in samples, and its sampling rate.");
  if (framing === 'snipped' ? !isCount(window) : window !== undefined)
    throw new UserError("The window's length, in samples, is needed for snipped framing, and only for that.");
  return { hop, rate, framing, window };
}

function isCount(value: number | undefined): value is number {
  return Number.isInteger(value) && Number(value) > 0;
}

/** How many frames a spectrogram has, once the sound has been resampled as librosa and torchaudio do it. */
export function frameCount(durationSec: number, { hop, rate, framing, window = 0 }: FrameGrid): number {
  const samples = Math.ceil(durationSec * rate - 1e-6);
  return Math.max(
    0,
    framing === 'padded' ? Math.floor(samples / hop) : 1 + Math.floor((samples - window) / hop),
  );
}

/**
 * Deals `total` frames to items that follow each other from these times on. A frame goes to the item that holds its
 * centre, so rounding never adds up. An item that gets none that way takes one from a neighbour.
 */
export function framesOf(startsSec: readonly number[], total: number, grid: FrameGrid): number[] {
  const { hop, rate, framing, window = 0 } = grid;
  const count = startsSec.length;
  if (total < count) throw new UserError(`it has ${count} intervals, and only ${total} frames`);
  const firstCentre = framing === 'padded' ? hop / 2 : window / 2;
  const edges = [0];
  for (let item = 1; item < count; item++) {
    const exact = Math.ceil((startsSec[item] * rate - firstCentre) / hop - 1e-6);
    edges.push(Math.min(Math.max(exact, edges[item - 1] + 1), total - (count - item)));
  }
  return edges.map((edge, item) => (edges[item + 1] ?? total) - edge);
}
