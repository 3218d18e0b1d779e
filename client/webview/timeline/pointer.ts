import { clamp } from '../../../server/src/base/numbers';
import type { TimeRange } from '../../../server/src/base/units';
import type { Flag } from '../../../server/src/protocol/timeline';
import type { Actions } from './actions';
import { FLAG_MARK_RADIUS, playBarParts } from './draw-frame';
import { ADD_HANDLE_RADIUS } from './draw-tiers';
import { moveBoundary, roomToMove, tiersAlignedAt } from './gestures';
import type { LabelField } from './label-field';
import { holds } from './layout';
import type { Tier } from './tier';
import type { Timeline } from './timeline';
import { GUTTER } from './viewport';

/** All in CSS pixels. */
const GRAB_REACH = 4;
const SNAP_REACH = 4;
const LEAST_DRAG = 3;
const WHEEL_PER_DOUBLING = 240;

type Target =
  | { kind: 'flag'; flag: Flag }
  | { kind: 'play'; part: TimeRange }
  | { kind: 'boundary'; tier: Tier; time: number }
  | { kind: 'add' | 'name' | 'item'; tier: Tier }
  | { kind: 'signal' | 'nothing' };

const CURSORS: Record<Target['kind'], string> = {
  flag: 'pointer',
  play: 'pointer',
  boundary: 'col-resize',
  add: 'copy',
  name: 'pointer',
  item: 'default',
  signal: 'crosshair',
  nothing: 'default',
};

/** What a press goes on to do. Each takes the pointer's x. */
interface Gesture {
  drag?(x: number, event: PointerEvent): void;
  drop?(): void;
  click?(x: number): void;
}

/** Clicks, drags and the wheel on the rows. */
export class Pointer {
  /** The time under the pointer. */
  hoverTime?: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly timeline: Timeline,
    private readonly actions: Actions,
    private readonly field: LabelField,
  ) {
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    // The focus stays in the label field.
    canvas.addEventListener('mousedown', (event) => event.preventDefault());
    canvas.addEventListener('dblclick', (event) => 'tier' in this.targetAt(event) && field.open());
    canvas.addEventListener('contextmenu', (event) => {
      const target = this.targetAt(event);
      event.preventDefault();
      if (target.kind !== 'name') return;
      timeline.select({ ...timeline.selection, tier: target.tier.index });
      actions.changeTier();
    });
    canvas.addEventListener('pointermove', (event) => this.hover(event));
    canvas.addEventListener('pointerleave', () => this.hover(undefined));
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
  }

  private hover(event: PointerEvent | undefined): void {
    const target = event && this.targetAt(event);
    this.hoverTime = event && event.offsetX >= GUTTER ? this.timeline.view.timeAt(event.offsetX) : undefined;
    this.timeline.redraw();
    if (!target || event.buttons) return;
    this.canvas.style.cursor = CURSORS[target.kind];
    const time = this.hoverTime ?? 0;
    if (target.kind === 'item')
      this.canvas.title = target.tier.itemAt({ start: time, end: time })?.label ?? '';
    else if (target.kind === 'name') this.canvas.title = target.tier.data.name;
    else this.canvas.title = target.kind === 'flag' ? target.flag.message : '';
  }

  private wheel(event: WheelEvent): void {
    const { view, layout } = this.timeline;
    const scrolls = layout.height > (this.canvas.parentElement?.clientHeight ?? 0);
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (event.ctrlKey || event.metaKey)
      view.zoomBy(2 ** (event.deltaY / WHEEL_PER_DOUBLING), view.timeAt(event.offsetX));
    else if (isSideways || !scrolls)
      view.panBy((isSideways ? event.deltaX || event.deltaY : event.deltaY) * view.secPerPixel);
    else return;
    event.preventDefault();
    event.stopPropagation();
    this.timeline.redraw();
  }

  private targetAt({ offsetX: x, offsetY: y }: MouseEvent): Target {
    const { view, layout, tiers, flags, selection } = this.timeline;
    const time = view.timeAt(x);
    const tier = tiers.find(({ index }) => layout.tiers[index] && holds(layout.tiers[index], y));
    if (x < GUTTER) return tier ? { kind: 'name', tier } : { kind: 'nothing' };
    if (holds(layout.playBar, y)) {
      const part = playBarParts(this.timeline).find(({ start, end }) => start <= time && time <= end);
      return part ? { kind: 'play', part } : { kind: 'nothing' };
    }
    if (!tier) {
      const isNear = ({ start, end }: Flag): boolean =>
        Math.abs(view.xOf((start + end) / 2) - x) <= FLAG_MARK_RADIUS + 2;
      const flag = y < layout.ruler.bottom + 4 ? flags.find(isNear) : undefined;
      return flag ? { kind: 'flag', flag } : { kind: 'signal' };
    }
    // The middle of even a narrow interval selects it.
    const { start = -Infinity, end = Infinity } = tier.itemAt({ start: time, end: time }) ?? {};
    const reachSec = GRAB_REACH * view.secPerPixel;
    const boundary = tier.boundaryNear(
      time,
      tier.hasPoints ? 2 * reachSec : Math.min(reachSec, (end - start) / 3),
    );
    if (boundary !== undefined) return { kind: 'boundary', tier, time: boundary };
    const fromRing = Math.hypot(
      x - view.xOf(selection.start),
      y - layout.tiers[tier.index].top - ADD_HANDLE_RADIUS,
    );
    return { kind: !this.timeline.hasRange && fromRing <= ADD_HANDLE_RADIUS + 1 ? 'add' : 'item', tier };
  }

  private press(event: PointerEvent): void {
    if (event.button > 1) return;
    const { canvas, timeline } = this;
    this.field.commit();
    this.field.input.focus({ preventScroll: true });
    const gesture = event.button === 1 ? this.pan(event.offsetX) : this.gestureFor(event);
    const listening = new AbortController();
    const { signal } = listening;
    let isDragging = false;

    const move = (moved: PointerEvent): void => {
      isDragging ||= Math.abs(moved.offsetX - event.offsetX) >= LEAST_DRAG;
      if (isDragging) gesture.drag?.(clamp(moved.offsetX, GUTTER, timeline.view.right), moved);
      timeline.redraw();
    };
    const release = (): void => {
      listening.abort();
      if (isDragging) gesture.drop?.();
      else gesture.click?.(event.offsetX);
    };
    const cancel = (): void => {
      listening.abort();
      timeline.drag = undefined;
      timeline.redraw();
    };
    canvas.setPointerCapture(event.pointerId);
    canvas.addEventListener('pointermove', move, { signal });
    canvas.addEventListener('pointerup', release, { signal });
    canvas.addEventListener('pointercancel', cancel, { signal });
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && cancel(), { signal, capture: true });
  }

  private gestureFor(event: PointerEvent): Gesture {
    const { timeline, actions } = this;
    const target = this.targetAt(event);
    switch (target.kind) {
      case 'flag':
        return { click: () => actions.visitFlag(target.flag) };
      case 'play':
        return { click: () => timeline.play(target.part) };
      case 'add':
        return { click: () => actions.addBoundary([target.tier.index]) };
      case 'name':
        return { click: () => timeline.select({ ...timeline.selection, tier: target.tier.index }) };
      case 'boundary':
        return this.moveBoundary(target.tier, target.time);
      case 'item':
        return this.select(event, target.tier);
      case 'signal':
        return this.select(event);
      case 'nothing':
        return {};
    }
  }

  private pan(fromX: number): Gesture {
    const { view } = this.timeline;
    const held = view.timeAt(fromX);
    return { drag: (x) => view.panBy(held - view.timeAt(x)) };
  }

  /** A click selects an interval, or sets the cursor; a drag selects a stretch; Shift extends the selection. */
  private select({ offsetX, shiftKey }: PointerEvent, row?: Tier): Gesture {
    const { timeline } = this;
    const { view, selection } = timeline;
    const time = view.roundedTimeAt(offsetX);
    const tier = row?.index ?? selection.tier;
    const farEnd = time < (selection.start + selection.end) / 2 ? selection.end : selection.start;
    return {
      drag: (x) => timeline.mark({ start: shiftKey ? farEnd : time, end: view.roundedTimeAt(x), tier }),
      drop: () => timeline.select(timeline.selection),
      click: () => {
        const { start, end } = row?.itemAt({ start: time, end: time }) ?? { start: time, end: time };
        timeline.select(
          shiftKey
            ? { start: Math.min(start, farEnd), end: Math.max(end, farEnd), tier }
            : { start, end, tier },
        );
      },
    };
  }

  /** Aligned boundaries on other tiers come along, unless Shift is held. Alt turns snapping off. */
  private moveBoundary(tier: Tier, from: number): Gesture {
    const { timeline } = this;
    const { view, tiers, selection } = timeline;
    const click = (): void => timeline.select({ start: from, end: from, tier: tier.index });
    if (!timeline.isEditable) return { click };
    const [together, alone] = [tiersAlignedAt(tiers, from), [tier]].map((moving) => ({
      moving,
      room: roomToMove(moving, from),
    }));
    return {
      click,
      drag: (x, { shiftKey, altKey }) => {
        const { moving, room } = shiftKey ? alone : together;
        const reachSec = altKey ? 0 : SNAP_REACH * view.secPerPixel;
        const time = view.roundedTimeAt(x);
        const magnets = [
          selection.start,
          selection.end,
          ...tiers.map((other) => other.boundaryNear(time, reachSec) ?? NaN),
        ];
        const snapped = magnets.find(
          (magnet) => Math.abs(magnet - time) <= reachSec && Math.abs(magnet - from) > reachSec,
        );
        timeline.drag = {
          tiers: moving.map(({ index }) => index),
          from,
          to: clamp(snapped ?? time, room.start, room.end),
        };
      },
      drop: () => {
        const { drag } = timeline;
        if (!drag) return;
        timeline.select({ start: drag.to, end: drag.to, tier: tier.index });
        const plan = (): ReturnType<typeof moveBoundary> =>
          moveBoundary(
            timeline.tiers.filter(({ index }) => drag.tiers.includes(index)),
            from,
            drag.to,
          );
        void timeline.edit(plan).then(() => {
          if (timeline.drag === drag) timeline.drag = undefined;
          timeline.redraw();
        });
      },
    };
  }
}
