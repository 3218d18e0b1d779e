import { messageOf } from '../../../server/src/base/errors';
import type { PlayerHost, PlayerView, Stretch } from './calls';
import type { Channel } from './channel';
import { element, fromBase64 } from './dom';

/** The first piece is short, so that sound starts at once however long the stretch is. */
const FIRST_PIECE_SEC = 1.5;
const PIECE_SEC = 5;
/** Pieces overlap by this, which is whole samples at every usual rate, so that resampling leaves no seam. */
const MARGIN_SEC = 0.04;
/** How long the browser gets to start the sound before we ask for a click. */
const PERMISSION_WAIT_MS = 400;
/** An open audio device keeps a computer awake. */
const RELEASE_DEVICE_MS = 120_000;

interface Playback {
  readonly stretch: Stretch;
  readonly nodes: Set<AudioBufferSourceNode>;
  /** The audio clock's time at which the stretch starts. */
  origin?: number;
}

interface Piece {
  readonly buffer: AudioBuffer;
  readonly offsetSec: number;
  readonly durationSec: number;
  /** Whether the stretch, or the recording, ends with it. */
  readonly isLast: boolean;
}

/** Plays stretches of recordings. The server decodes them, and sends a piece at a time. */
export class Player {
  onChange = (): void => {};
  private audio?: AudioContext;
  private current?: Playback;
  private prepared?: { key: string; piece: Promise<Piece> };
  private isAllowed = false;
  private releaseTimer?: number;
  private readonly permission = element('button', { className: 'permission' }, '▶ Click once to allow sound');

  constructor(private readonly host: Channel<PlayerHost>) {
    host.serve<PlayerView>({ play: (stretch) => this.play(stretch), stop: () => this.stop() });
    // Browsers let a page make sound only after a click or a key in it, so the first one is put to use.
    for (const type of ['pointerup', 'keydown']) {
      window.addEventListener(type, () => void (this.isAllowed || this.wake()), { capture: true });
    }
  }

  get playing(): Stretch | undefined {
    return this.current?.stretch;
  }

  /** The time in the recording that is sounding now. */
  get position(): number | undefined {
    if (this.current?.origin === undefined) return undefined;
    return this.current.stretch.start + Math.max(0, this.context.currentTime - this.current.origin);
  }

  play(stretch: Stretch): void {
    this.stop();
    const playback: Playback = { stretch, nodes: new Set() };
    this.current = playback;
    this.announce();
    this.stream(playback)
      .catch((error: unknown) => this.host.tell('showError', messageOf(error)))
      .finally(() => this.current === playback && this.stop());
  }

  stop(): void {
    if (!this.current) return;
    for (const node of this.current.nodes) node.stop();
    this.current = undefined;
    this.permission.remove();
    this.announce();
  }

  /** Fetches the start of a stretch that is likely to be played next. */
  prepare(stretch: Stretch): void {
    const piece = this.fetch(stretch, 0, FIRST_PIECE_SEC);
    // A failure is reported if the stretch is played.
    piece.catch(() => {});
    this.prepared = { key: JSON.stringify(stretch), piece };
  }

  /** The recording has changed. */
  forget(): void {
    this.prepared = undefined;
  }

  private get context(): AudioContext {
    if (!this.audio) {
      this.audio = new AudioContext();
      this.announce();
    }
    return this.audio;
  }

  private async wake(): Promise<void> {
    if (this.context.state !== 'running') await this.context.resume();
    this.isAllowed = true;
    this.permission.remove();
    this.announce();
  }

  private announce(): void {
    this.host.tell('playerChanged', { isAllowed: this.isAllowed, isPlaying: this.current !== undefined });
    clearTimeout(this.releaseTimer);
    if (!this.current)
      this.releaseTimer = window.setTimeout(() => void this.audio?.suspend(), RELEASE_DEVICE_MS);
    this.onChange();
  }

  private async stream(playback: Playback): Promise<void> {
    const { stretch } = playback;
    const prepared = this.prepared?.key === JSON.stringify(stretch) ? this.prepared.piece : undefined;
    const asking = window.setTimeout(() => {
      if (this.current !== playback || this.isAllowed) return;
      document.body.append(this.permission);
      this.host.tell('soundRefused', {});
    }, PERMISSION_WAIT_MS);
    let [piece] = await Promise.all([prepared ?? this.fetch(stretch, 0, FIRST_PIECE_SEC), this.wake()]);
    clearTimeout(asking);

    let playedSec = 0;
    let earlierEnds = Promise.resolve();
    while (this.current === playback) {
      const ends = this.schedule(playback, piece, playedSec);
      if (piece.isLast) return ends;
      playedSec += piece.durationSec;
      await earlierEnds;
      earlierEnds = ends;
      piece = await this.fetch(stretch, playedSec, PIECE_SEC);
    }
  }

  /** Resolves when the piece has been played. */
  private schedule(
    playback: Playback,
    { buffer, offsetSec, durationSec }: Piece,
    atSec: number,
  ): Promise<void> {
    const { context } = this;
    // A piece that comes late is delayed, not cut.
    if (playback.origin === undefined || playback.origin + atSec < context.currentTime) {
      playback.origin = context.currentTime + context.baseLatency - atSec;
    }
    const node = new AudioBufferSourceNode(context, { buffer });
    node.connect(context.destination);
    node.start(playback.origin + atSec, offsetSec, durationSec);
    playback.nodes.add(node);
    return new Promise((resolve) => {
      node.onended = () => {
        playback.nodes.delete(node);
        resolve();
      };
    });
  }

  private async fetch(stretch: Stretch, fromSec: number, lengthSec: number): Promise<Piece> {
    const offsetSec = fromSec > 0 ? MARGIN_SEC : 0;
    const start = stretch.start + fromSec - offsetSec;
    const end = Math.min(stretch.end, stretch.start + fromSec + lengthSec + MARGIN_SEC);
    const wav = await this.host.call('sound', { ...stretch, start, end });
    const buffer = await this.context.decodeAudioData(fromBase64(wav).buffer);
    const heldSec = buffer.duration - offsetSec;
    const isLast = heldSec < lengthSec + MARGIN_SEC / 2;
    return { buffer, offsetSec, durationSec: isLast ? heldSec : lengthSec, isLast };
  }
}
