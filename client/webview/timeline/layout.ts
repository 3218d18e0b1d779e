import { clamp } from '../../../server/src/base/numbers';

/** A row of the timeline, in CSS pixels. One that is not shown has no height. */
export interface Band {
  readonly top: number;
  readonly height: number;
  readonly bottom: number;
}

interface Layout {
  readonly ruler: Band;
  readonly waveform: Band;
  readonly spectrogram: Band;
  readonly pitch: Band;
  readonly tiers: readonly Band[];
  readonly playBar: Band;
  /** More than was available when the rows do not fit: then the page scrolls. */
  readonly height: number;
}

interface Contents {
  readonly waveform: boolean;
  readonly spectrogram: boolean;
  readonly pitch: boolean;
  readonly tierCount: number;
}

const RULER_HEIGHT = 24;
const PLAY_BAR_HEIGHT = 22;
const TIER_HEIGHT = { least: 22, most: 46, mostWithoutSignals: 96 };
/** The signals share what the tiers leave, in proportion to these least heights. */
const SIGNAL_HEIGHTS = { waveform: 44, spectrogram: 80, pitch: 96 };
const TIERS_SHARE = 0.36;
const TALLEST_SIGNAL = 420;

export function layOut(contents: Contents, availableHeight: number): Layout {
  const room = availableHeight - RULER_HEIGHT - PLAY_BAR_HEIGHT;
  const leastOf = (name: keyof typeof SIGNAL_HEIGHTS): number => (contents[name] ? SIGNAL_HEIGHTS[name] : 0);
  const leastSignals = leastOf('waveform') + leastOf('spectrogram') + leastOf('pitch');
  const tierHeight = Math.floor(
    leastSignals > 0
      ? clamp((room * TIERS_SHARE) / contents.tierCount, TIER_HEIGHT.least, TIER_HEIGHT.most)
      : clamp(room / contents.tierCount, TIER_HEIGHT.least, TIER_HEIGHT.mostWithoutSignals),
  );
  const growth = Math.max(1, (room - tierHeight * contents.tierCount) / Math.max(1, leastSignals));

  let bottom = 0;
  const next = (height: number): Band => ({ top: bottom, height, bottom: (bottom += height) });
  const signal = (name: keyof typeof SIGNAL_HEIGHTS): Band =>
    next(Math.min(TALLEST_SIGNAL, Math.floor(leastOf(name) * growth)));
  return {
    ruler: next(RULER_HEIGHT),
    waveform: signal('waveform'),
    spectrogram: signal('spectrogram'),
    pitch: signal('pitch'),
    tiers: Array.from({ length: contents.tierCount }, () => next(tierHeight)),
    playBar: next(PLAY_BAR_HEIGHT),
    height: bottom,
  };
}

export function holds(band: Band, y: number): boolean {
  return y >= band.top && y < band.bottom;
}
