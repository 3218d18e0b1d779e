import type { View } from 'vega';
import { messageOf } from '../../../server/src/base/errors';
import { firstWhere } from '../../../server/src/base/numbers';
import type { TimeRange } from '../../../server/src/base/units';
import type { PitchRows } from '../../../server/src/protocol/timeline';
import { element, setText } from '../shared/dom';
import type { Theme } from '../shared/theme';
import { loadVega } from '../shared/vega';
import type { Timeline } from './timeline';
import { GUTTER } from './viewport';

/** The sheet reaches this many view widths past each side, and is drawn anew when less than the least is left. */
const SHEET_MARGIN = { drawn: 1, least: 0.3 };
/** In a pan, the sheet is shifted ahead by this many view widths, so that it lasts twice as long. */
const SHEET_LEAD = 0.65;

interface Sheet extends TimeRange {
  readonly secPerPixel: number;
  readonly height: number;
  readonly theme: Theme;
  readonly frames: PitchRows['frames'];
}

/**
 * F0, the stylised contour and its letters, drawn by Vega-Lite from the `f0` chart's own layers. The marks are on a
 * sheet that is wider than the view, so a pan only slides it.
 */
export class PitchRow {
  private readonly axis = element('div', { className: 'axis' });
  private readonly paper = element('div', { className: 'sheet' });
  private readonly message = element('div', { className: 'message' });
  readonly root = element(
    'div',
    { className: 'pitch', role: 'img', ariaLabel: 'F0 with its stylised contour and letters' },
    this.axis,
    element('div', { className: 'opening' }, this.paper),
    this.message,
  );
  private views?: { axis: View; marks: View };
  private sheet?: Sheet;
  private needsPanel = true;
  private isBusy = false;

  constructor(private readonly timeline: Timeline) {
    this.message.textContent = 'Tracking F0…';
  }

  /** The track, the channel or the unit has changed. */
  reload(): void {
    this.needsPanel = true;
  }

  /** The phrases, which the letters are coded by, may have changed. */
  refresh(): void {
    this.sheet &&= { ...this.sheet, height: 0 };
  }

  frameNear(time: number): PitchRows['frames'][number] | undefined {
    const frames = this.sheet?.frames ?? [];
    const reachSec = Math.max(0.006, 2 * this.timeline.view.secPerPixel);
    const frame = frames.at(firstWhere(frames.length, (i) => frames[i].time >= time - reachSec));
    return frame && frame.time <= time + reachSec ? frame : undefined;
  }

  draw(): void {
    const { pitch } = this.timeline.layout;
    this.root.hidden = pitch.height === 0;
    if (this.root.hidden) return;
    Object.assign(this.root.style, { top: `${pitch.top}px`, height: `${pitch.height}px` });
    this.slide();
    if (this.isBusy || !(this.needsPanel || this.isSheetStale)) return;
    this.isBusy = true;
    (this.needsPanel ? this.loadPanel() : this.drawSheet())
      .catch((error: unknown) => this.showInstead(messageOf(error)))
      .finally(() => {
        this.isBusy = false;
        this.timeline.redraw();
      });
  }

  private get isSheetStale(): boolean {
    const { sheet } = this;
    if (!sheet) return this.views !== undefined;
    const { view, layout, theme } = this.timeline;
    return (
      Math.abs(sheet.secPerPixel / view.secPerPixel - 1) > 1e-6 ||
      sheet.height !== layout.pitch.height ||
      sheet.theme !== theme ||
      this.panDirection !== 0
    );
  }

  /** 0 unless the view is running off the sheet at the same zoom. */
  private get panDirection(): number {
    const { sheet } = this;
    const { view } = this.timeline;
    if (!sheet || Math.abs(sheet.secPerPixel / view.secPerPixel - 1) > 1e-6) return 0;
    const leastSec = SHEET_MARGIN.least * view.duration;
    return Number(view.end + leastSec > sheet.end) - Number(view.start - leastSec < sheet.start);
  }

  private slide(): void {
    if (!this.sheet) return;
    const { view } = this.timeline;
    const shift = Math.round((view.xOf(this.sheet.start) - GUTTER) * devicePixelRatio) / devicePixelRatio;
    this.paper.style.transform = `translateX(${shift}px) scaleX(${this.sheet.secPerPixel / view.secPerPixel})`;
  }

  private showInstead(message: string): void {
    this.views?.axis.finalize();
    this.views?.marks.finalize();
    this.views = this.sheet = undefined;
    this.axis.replaceChildren();
    this.paper.replaceChildren();
    setText(this.message, message);
  }

  private async loadPanel(): Promise<void> {
    this.needsPanel = false;
    const { host, channel, settings } = this.timeline;
    const panel = await host.call('pitchPanel', { channel, unit: settings.unit });
    const { createView } = await loadVega();
    this.showInstead(panel ? '' : 'There is no F0 for this recording.');
    this.timeline.pitchFiles = panel?.files ?? [];
    if (!panel) return;
    this.views = {
      axis: createView(panel.axis, { container: this.axis }),
      marks: createView(panel.marks, { container: this.paper }),
    };
  }

  private async drawSheet(): Promise<void> {
    const { view, host, channel } = this.timeline;
    const { secPerPixel, width } = view;
    const marginSec = SHEET_MARGIN.drawn * view.duration;
    const leadSec = SHEET_LEAD * view.duration * this.panDirection;
    const range = { start: view.start - marginSec + leadSec, end: view.end + marginSec + leadSec };
    const pixels = width * (1 + 2 * SHEET_MARGIN.drawn);
    const rows = await host.call('pitch', { ...range, pixels, channel });
    const { recolour } = await loadVega();
    if (!this.views) return;

    const { theme, layout } = this.timeline;
    const { height } = layout.pitch;
    const { axis, marks } = this.views;
    recolour(axis, theme).padding({ left: GUTTER, top: 0, right: 0, bottom: 0 }).width(width).height(height);
    recolour(marks, theme).width(pixels).height(height).signal('from', range.start).signal('to', range.end);
    for (const [name, values] of Object.entries(rows)) marks.data(name, values);
    await Promise.all([axis.runAsync(), marks.runAsync()]);
    this.sheet = { ...range, secPerPixel, height, theme, frames: rows.frames };
    this.slide();
  }
}
