import { LRUCache } from 'lru-cache';
import { messageOf } from '../../../server/src/base/errors';
import type { TimeRange } from '../../../server/src/base/units';
import { FINEST_OVERVIEW_COLUMN_SEC, type Tile, type TileQuery } from '../../../server/src/protocol/timeline';
import { fromBase64 } from '../shared/dom';
import type { Timeline } from './timeline';

const COLUMNS = 256;
const MOST_TILES = 160;
/** Few requests at a time, so that none waits behind views that have long gone by. */
const MOST_REQUESTS = 4;

export interface SoundTile extends TimeRange {
  /** Its columns last 2 to this power seconds. */
  readonly level: number;
  readonly peaks: Int16Array;
  readonly spectrogram?: Omit<NonNullable<Tile['spectrogram']>, 'levels'> & { readonly levels: Uint8Array };
}

/** A tile to draw, inside a stretch of time. */
export interface Placed extends TimeRange {
  readonly tile: SoundTile;
}

export function decodePeaks({ peaks }: Tile): Int16Array {
  return new Int16Array(fromBase64(peaks).buffer);
}

/** Pictures of the sound, fetched for the visible range only. A new recording or channel needs new Tiles. */
export class Tiles {
  /** The highest spectrogram level so far, which is drawn darkest. */
  loudest = 0;
  failure = '';
  private readonly tiles = new LRUCache<string, SoundTile>({ max: MOST_TILES });
  private readonly requested = new Set<string>();

  constructor(private readonly timeline: Timeline) {}

  get isCloseEnoughForSpectrogram(): boolean {
    return 2 ** this.level < FINEST_OVERVIEW_COLUMN_SEC;
  }

  /** What covers the view, and whether all of it is at the right zoom. Asks for what is missing. */
  cover(): { placed: Placed[]; isComplete: boolean } {
    const { view } = this.timeline;
    const { level } = this;
    const tileSec = COLUMNS * 2 ** level;
    const [first, last] = [Math.floor(Math.max(0, view.start) / tileSec), Math.floor(view.end / tileSec)];
    const placed: Placed[] = [];
    let isComplete = true;
    for (let index = first; index <= last; index++) {
      const slot = { start: index * tileSec, end: (index + 1) * tileSec };
      const own = this.obtain(level, index);
      isComplete &&= own !== undefined;
      for (const tile of own ? [own] : this.standIns(slot)) placed.push({ ...slot, tile });
    }
    for (const index of [last + 1, first - 1, last + 2, first - 2]) {
      if (isComplete && index >= 0 && index * tileSec < view.whole.end) this.obtain(level, index);
    }
    return { placed, isComplete };
  }

  private get level(): number {
    return Math.round(Math.log2(this.timeline.view.secPerPixel));
  }

  /** The tiles of the nearest other zoom, to be stretched until the right one comes. */
  private standIns(slot: TimeRange): SoundTile[] {
    const overlapping = [...this.tiles.values()].filter(
      ({ start, end }) => start < slot.end && end > slot.start,
    );
    const [nearest] = overlapping.sort(
      (a, b) => Math.abs(a.level - this.level) - Math.abs(b.level - this.level),
    );
    return overlapping.filter(({ level }) => level === nearest.level);
  }

  private obtain(level: number, index: number): SoundTile | undefined {
    const key = `${level} ${index}`;
    const tile = this.tiles.get(key);
    if (tile || this.failure || this.requested.has(key)) return tile;
    if ([...this.requested].filter((other) => other.startsWith(`${level} `)).length >= MOST_REQUESTS)
      return tile;

    const tileSec = COLUMNS * 2 ** level;
    const query: TileQuery = {
      start: index * tileSec,
      end: (index + 1) * tileSec,
      columns: COLUMNS,
      channel: this.timeline.channel,
      withSpectrogram: this.timeline.settings.showSpectrogram,
    };
    this.requested.add(key);
    this.timeline.host
      .call('tile', query)
      .then((answer) => this.tiles.set(key, this.decode(answer, query, level)))
      .catch((error: unknown) => (this.failure = messageOf(error)))
      .finally(() => {
        this.requested.delete(key);
        this.timeline.redraw();
      });
    return tile;
  }

  private decode(answer: Tile, { start, end }: TimeRange, level: number): SoundTile {
    const spectrogram = answer.spectrogram && {
      ...answer.spectrogram,
      levels: fromBase64(answer.spectrogram.levels),
    };
    for (const value of spectrogram?.levels ?? []) if (value > this.loudest) this.loudest = value;
    return { start, end, level, peaks: decodePeaks(answer), spectrogram };
  }
}
