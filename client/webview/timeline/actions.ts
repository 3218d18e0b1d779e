import { clamp } from '../../../server/src/base/numbers';
import type { TimeRange } from '../../../server/src/base/units';
import type { Flag, PitchCorrection } from '../../../server/src/protocol/timeline';
import { type Selection, withContext } from '../shared/calls';
import { addBoundaries, moveBoundary, removeBoundary, tiersAlignedAt } from './gestures';
import type { Tier } from './tier';
import type { Timeline } from './timeline';
import { roundStep } from './viewport';

type Direction = 1 | -1;

const CURSOR_STEP_PIXELS = 6;
const NUDGE_PIXELS = 1;

/** What keys, buttons and clicks do. */
export class Actions {
  private earlierView?: TimeRange;
  /** The end of the selection that stays while Shift and an arrow move the other. */
  private anchor = 0;
  /** Where a run of steps between tiers began, and what its last step selected. */
  private column?: { origin: TimeRange; reached: Selection };

  constructor(private readonly timeline: Timeline) {}

  /** As Tab does in Praat: the selection, or from the cursor to the end of the view. */
  togglePlay(): void {
    const { timeline } = this;
    const { player, selection, view } = timeline;
    if (player.playing) this.interrupt();
    else if (timeline.visitedFlag) timeline.play(withContext(timeline.visitedFlag));
    else if (timeline.hasRange) timeline.play(selection);
    else if (timeline.tier?.hasPoints && timeline.item) timeline.play(withContext(selection));
    else if (selection.start > view.start && selection.start < view.end)
      timeline.play({ start: selection.start, end: view.end });
    else timeline.play(view);
  }

  /** A bare cursor moves to where the sound stopped, so that the next Tab goes on from there. */
  private interrupt(): void {
    const { player, selection, hasRange, visitedFlag, tier, item, uri } = this.timeline;
    const position = player.playing?.uri === uri ? player.position : undefined;
    player.stop();
    if (position === undefined || hasRange || visitedFlag || (tier?.hasPoints && item)) return;
    const time = Number(position.toFixed(3));
    this.timeline.select({ start: time, end: time, tier: selection.tier });
  }

  zoom(to: 'in' | 'out' | 'all' | 'selection' | 'back'): void {
    const { view, selection, hasRange } = this.timeline;
    const [before, earlier] = [{ start: view.start, end: view.end }, this.earlierView];
    const middle = (selection.start + selection.end) / 2;
    const anchor = middle > view.start && middle < view.end ? middle : (view.start + view.end) / 2;
    if (to === 'in' || to === 'out') view.zoomBy(to === 'in' ? 0.5 : 2, anchor);
    else if (to === 'all') view.show(view.whole);
    else if (to === 'back') view.show(earlier ?? view);
    else if (hasRange) view.show(selection);
    this.earlierView = before;
    this.timeline.redraw();
  }

  page(direction: Direction): void {
    this.timeline.view.panBy(direction * 0.8 * this.timeline.view.duration);
    this.timeline.redraw();
  }

  stepItem(direction: Direction, extend = false): void {
    const { selection, tiers, hasRange } = this.timeline;
    const tier = this.timeline.tier ?? tiers.at(0);
    if (!tier) return;
    const lastSec =
      hasRange && !tier.hasPoints ? selection.end - (selection.end - selection.start) * 1e-3 : selection.end;
    const from = extend && direction === 1 ? { start: lastSec, end: lastSec } : selection;
    const item = this.timeline.tier ? tier.neighbour(from, direction) : tier.within(this.timeline.view).at(0);
    if (!item) return;
    const { start, end } = extend
      ? { start: Math.min(selection.start, item.start), end: Math.max(selection.end, item.end) }
      : item;
    this.goTo({ start, end, tier: tier.index });
  }

  /** Keeps to the time where the steps began, however long the intervals on the way are. */
  stepTier(direction: Direction): void {
    const { selection, tiers, view } = this.timeline;
    const index =
      selection.tier === undefined ? 0 : (selection.tier + direction + tiers.length) % tiers.length;
    const tier = tiers.at(index);
    if (!tier) return;
    const { column } = this;
    const goesOn = column?.reached.start === selection.start && column.reached.end === selection.end;
    const start = view.shows(selection) ? Math.max(selection.start, view.start) : selection.start;
    const origin = goesOn && view.shows(column.origin) ? column.origin : { start, end: selection.end };
    // A cursor stays where it is, so that a boundary can be added there on another tier.
    const item = origin.end > origin.start ? (tier.itemAt(origin) ?? tier.within(origin).at(0)) : undefined;
    const reached = { start: (item ?? origin).start, end: (item ?? origin).end, tier: index };
    this.column = { origin, reached };
    this.timeline.select(reached);
    if (!view.shows(reached)) view.reveal(reached);
  }

  stepCursor(direction: Direction, extend = false): void {
    const { selection, view, hasRange } = this.timeline;
    if (this.anchor !== selection.end) this.anchor = selection.start;
    const moving = this.anchor === selection.start ? selection.end : selection.start;
    if (hasRange && !extend) return this.collapse(direction);
    const time = this.stepped(moving, direction * roundStep(CURSOR_STEP_PIXELS * view.secPerPixel));
    this.timeline.select({ start: extend ? this.anchor : time, end: time, tier: selection.tier });
    view.reveal({ start: time, end: time });
  }

  /** Puts the cursor at the start or the end of the selection. */
  collapse(direction: Direction): void {
    const { start, end, tier } = this.timeline.selection;
    const time = direction === 1 ? end : start;
    this.goTo({ start: time, end: time, tier });
  }

  addBoundary(tierIndices: readonly number[]): void {
    const { timeline } = this;
    const { selection } = timeline;
    if (tierIndices.length === 1 && timeline.tiers[tierIndices[0]])
      timeline.select({ ...selection, tier: tierIndices[0] });
    void timeline.edit(() => this.tiersOf(tierIndices).flatMap((tier) => addBoundaries(tier, selection)), {
      whenEmpty:
        tierIndices.length > 0
          ? 'There is a boundary here already, or no interval to divide.'
          : 'Select a tier first.',
    });
  }

  removeBoundary(): void {
    const { selection } = this.timeline;
    void this.timeline.edit(
      () => this.tiersOf([selection.tier ?? -1]).flatMap((tier) => removeBoundary(tier, selection.start)),
      { whenEmpty: 'Select a boundary or a point first.' },
    );
  }

  /** Moves the boundary at the start of the selection, with those aligned to it. */
  nudge(direction: Direction, isAlone: boolean): void {
    const { timeline } = this;
    const stepSec = direction * roundStep(NUDGE_PIXELS * timeline.view.secPerPixel);
    void timeline.edit(
      () => {
        const from = timeline.tier?.boundaryNear(timeline.selection.start);
        if (!timeline.tier || from === undefined) return [];
        const to = this.stepped(from, stepSec);
        const changes = moveBoundary(
          isAlone ? [timeline.tier] : tiersAlignedAt(timeline.tiers, from),
          from,
          to,
        );
        if (changes.length > 0) timeline.mark({ start: to, end: to, tier: timeline.tier.index });
        return changes;
      },
      { whenEmpty: 'No boundary here can move that way.' },
    );
  }

  changeTier(): void {
    const { timeline } = this;
    if (timeline.isAsking) return;
    timeline.isAsking = true;
    void timeline.inTurn(async () => {
      const { tier, host } = timeline;
      const tierName = tier?.data.name;
      const picked = await host
        .call('pickTierCommand', { tierName })
        .finally(() => (timeline.isAsking = false));
      timeline.onTarget();
      const added = picked && (await host.call('changeTier', { ...picked, tier: tier?.index, tierName }));
      if (added !== null) timeline.mark({ ...timeline.selection, tier: added });
    });
  }

  revert(direction: 'undo' | 'redo'): void {
    const { timeline } = this;
    timeline.say('');
    void timeline.inTurn(() => timeline.host.call('revert', { direction }));
  }

  stepFile(direction: Direction): void {
    const { timeline } = this;
    void timeline.inTurn(async () => {
      if (await timeline.host.call('openNextGrid', { direction })) return undefined;
      return `This is the corpus's ${direction === 1 ? 'last' : 'first'} grid.`;
    });
  }

  stepFlag(direction: Direction): void {
    const { flags, visitedFlag, selection } = this.timeline;
    if (flags.length === 0) return this.timeline.say('This file has no flags.');
    const visited = visitedFlag ? flags.indexOf(visitedFlag) : -1;
    const next = flags.findIndex(({ start }) => start >= selection.start);
    const index = visited >= 0 ? visited + direction : Math.max(0, next) - (direction === 1 ? 0 : 1);
    this.visitFlag(flags[(index + flags.length) % flags.length]);
  }

  /** Shows a flag and plays it with its context. */
  visitFlag(flag: Flag): void {
    const { timeline } = this;
    timeline.select({ start: flag.start, end: flag.end, tier: flag.tierIndex ?? timeline.selection.tier });
    timeline.view.reveal(withContext(flag));
    timeline.visitedFlag = flag;
    if (timeline.sources?.audio) timeline.play(withContext(flag));
  }

  correctPitch(correction: PitchCorrection): void {
    const { host, selection, hasRange, channel } = this.timeline;
    if (!hasRange) return this.timeline.say('Select the stretch whose F0 is wrong first.');
    const { start, end } = selection;
    void this.timeline.inTurn(() => host.call('correctPitch', { start, end, channel, correction }));
  }

  /** Selects a likely octave error and plays it. Goes round at the ends of the file. */
  stepOctaveError(direction: Direction): void {
    const { timeline } = this;
    void timeline.inTurn(async () => {
      const errors = await timeline.host.call('octaveErrors', { channel: timeline.channel });
      const { start, tier } = timeline.selection;
      const error =
        direction === 1
          ? (errors.find((each) => each.start > start) ?? errors.at(0))
          : (errors.findLast((each) => each.start < start) ?? errors.at(-1));
      if (!error) return 'No F0 here is likely to be an octave off.';
      timeline.select({ start: error.start, end: error.end, tier });
      timeline.view.reveal(withContext(error));
      if (timeline.sources?.audio) timeline.play(withContext(error));
      const mend = error.correction === 'halve' ? 'high: Ctrl+↓ halves' : 'low: Ctrl+↑ doubles';
      return `${errors.indexOf(error) + 1} of ${errors.length}. F0 may be an octave too ${mend} it.`;
    });
  }

  /** Hands the selection, or else the view, to a command of the extension. */
  run(command: 'praat' | 'figure' | 'neighbours'): void {
    const { host, selection, view, hasRange, channel } = this.timeline;
    const usesView = command === 'figure' || (!hasRange && selection.start === 0);
    const range = usesView ? { start: view.start, end: view.end } : selection;
    void this.timeline.afterEdits().then(() => host.tell('run', { command, selection: range, channel }));
  }

  goTo(selection: Selection): void {
    this.timeline.select(selection);
    this.timeline.view.reveal(selection);
  }

  private stepped(time: number, stepSec: number): number {
    const { whole } = this.timeline.view;
    return clamp(Number((time + stepSec).toFixed(6)), whole.start, whole.end);
  }

  private tiersOf(indices: readonly number[]): Tier[] {
    return this.timeline.tiers.filter(({ index }) => indices.includes(index));
  }
}
