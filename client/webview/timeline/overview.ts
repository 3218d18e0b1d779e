import { element } from '../shared/dom';
import { flagColour } from './draw-frame';
import { highestPeak, tracePeaks } from './draw-sound';
import { Pen } from './pen';
import { decodePeaks } from './tiles';
import type { Timeline } from './timeline';
import { GUTTER } from './viewport';

const BAND = { top: 0, height: 30, bottom: 30 };
const COLUMNS = 1200;
const NARROWEST_WINDOW = 4;

/** The whole recording in one strip, with its flags and the part that is in view. Dragging in it pans. */
export class Overview {
  private readonly canvas = element('canvas');
  private readonly window = element('div', { className: 'window' });
  readonly root = element(
    'div',
    { className: 'overview', title: 'The whole recording: drag to pan' },
    this.canvas,
    this.window,
  );
  private sound?: { peaks: Int16Array; durationSec: number };
  private request?: object;
  /** What the canvas was last drawn from. It is not drawn again for a pan. */
  private drawnFrom: unknown[] = [];

  constructor(private readonly timeline: Timeline) {
    this.root.onpointerdown = (event) => {
      const { view } = timeline;
      const time = this.timeAt(event);
      const grip = time >= view.start && time <= view.end ? time - view.start : view.duration / 2;
      const follow = (moved: PointerEvent): void => {
        view.panBy(this.timeAt(moved) - grip - view.start);
        timeline.redraw();
      };
      follow(event);
      this.root.setPointerCapture(event.pointerId);
      this.root.onpointermove = follow;
    };
    this.root.onlostpointercapture = () => (this.root.onpointermove = null);
  }

  forgetSound(): void {
    this.sound = this.request = undefined;
  }

  /** Reads the whole recording, so it is asked for only after the visible range. */
  fetchSound(): void {
    const { sources, channel, host } = this.timeline;
    if (this.request || !sources?.audio) return;
    const { durationSec } = sources.audio;
    const request = host
      .call('tile', { start: 0, end: durationSec, columns: COLUMNS, channel, withSpectrogram: false })
      .then((tile) => {
        if (this.request === request) this.sound = { peaks: decodePeaks(tile), durationSec };
        this.timeline.redraw();
      })
      // The strip then shows the labels, and the waveform's own row says what is wrong.
      .catch(() => {});
    this.request = request;
  }

  draw(): void {
    const { view, theme, tiers, flags } = this.timeline;
    const width = Math.max(NARROWEST_WINDOW, this.xOf(view.end) - this.xOf(view.start));
    this.window.style.width = `${width}px`;
    this.window.style.transform = `translateX(${Math.min(this.xOf(view.start), view.right - width)}px)`;

    const inputs = [view.width, view.whole, theme, tiers, flags, this.sound];
    if (inputs.every((input, index) => input === this.drawnFrom[index])) return;
    this.drawnFrom = inputs;
    const pen = new Pen(this.canvas, { width: view.right, height: BAND.height }, theme);
    pen.text(spokenLength(view.whole.end - view.whole.start), GUTTER - 7, BAND.height / 2, {
      align: 'right',
    });
    if (this.sound) {
      const { peaks, durationSec } = this.sound;
      pen.context.fillStyle = theme.muted;
      const columnWidth = (this.xOf(durationSec) - this.xOf(0)) / COLUMNS;
      tracePeaks(pen, peaks, { left: this.xOf(0), columnWidth, band: BAND, peak: highestPeak(peaks) });
    } else {
      for (const { start, end, label } of tiers.at(0)?.items ?? []) {
        if (label)
          pen.box(
            this.xOf(start),
            Math.max(this.xOf(start) + 1, this.xOf(end) - 1),
            { top: 12, height: 6 },
            theme.muted,
          );
      }
    }
    for (const flag of flags)
      pen.upright(this.xOf((flag.start + flag.end) / 2), { top: 0, height: 9 }, flagColour(flag, theme), 3);
  }

  private get secPerPixel(): number {
    const { whole, width } = this.timeline.view;
    return (whole.end - whole.start) / width;
  }

  private xOf(time: number): number {
    return GUTTER + (time - this.timeline.view.whole.start) / this.secPerPixel;
  }

  private timeAt({ clientX }: PointerEvent): number {
    return this.timeline.view.whole.start + (clientX - GUTTER) * this.secPerPixel;
  }
}

function spokenLength(sec: number): string {
  return sec < 120 ? `${sec.toFixed(1)} s` : `${(sec / 60).toFixed(1)} min`;
}
