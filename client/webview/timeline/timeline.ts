import { messageOf } from '../../../server/src/base/errors';
import type { TimeRange } from '../../../server/src/base/units';
import type { GridChange } from '../../../server/src/protocol/grid-change';
import type { Flag, Sources, TimelineGrid } from '../../../server/src/protocol/timeline';
import type { Selection, Stretch, TimelineHost, TimelineSettings } from '../shared/calls';
import type { Channel } from '../shared/channel';
import { Player } from '../shared/player';
import { readTheme } from '../shared/theme';
import { layOut } from './layout';
import { sameTier, successorOf } from './successor';
import { type Item, Tier } from './tier';
import { Viewport } from './viewport';

/** A recording opens at its start, at a zoom where phones can be read. */
const FIRST_PIXELS_PER_SEC = 125;
const SHORTEST_FIRST_VIEW_SEC = 3;
/** A recording that is not much longer than that view is shown whole. */
const WHOLE_VIEW_STRETCH = 1.5;

/** Boundaries that are drawn at a time where the document does not have them yet. */
interface Drag {
  readonly tiers: readonly number[];
  readonly from: number;
  readonly to: number;
}

/** All that the timeline shows. The document stays the only truth: an edit shows once it has come back. */
export class Timeline {
  readonly view = new Viewport();
  readonly player: Player;
  theme = readTheme();
  settings: TimelineSettings = { unit: 'hz', showSpectrogram: true, dynamicRangeDb: 55 };
  layout = layOut({ waveform: false, spectrogram: false, pitch: false, tierCount: 0 }, 0);
  grid?: TimelineGrid;
  tiers: Tier[] = [];
  sources?: Sources;
  channel?: number;
  /** The names of the files that the F0 on show comes from. */
  pitchFiles: string[] = [];
  flags: Flag[] = [];
  /** The flag that was last gone to, for as long as the selection stays. */
  visitedFlag?: Flag;
  selection: Selection = { start: 0, end: 0 };
  drag?: Drag;
  /** The last thing that the user should know, until the selection moves. */
  notice = '';
  /** VS Code has a prompt of ours open, or is about to. Keys that come here meanwhile were meant for that. */
  isAsking = false;

  /** Called once a frame, when something has changed. */
  onFrame = (): void => {};
  /** Called at once, when the selection or the grid has changed. */
  onTarget = (): void => {};
  private frameRequest?: number;
  private edits = Promise.resolve();
  private waitingEdits = 0;

  constructor(
    readonly host: Channel<TimelineHost>,
    readonly uri: string,
  ) {
    this.player = new Player(host);
  }

  get tier(): Tier | undefined {
    return this.tiers[this.selection.tier ?? -1];
  }

  get item(): Item | undefined {
    return this.tier?.itemAt(this.selection);
  }

  get hasRange(): boolean {
    return this.selection.end > this.selection.start;
  }

  get isAwaitingEdits(): boolean {
    return this.waitingEdits > 0;
  }

  get isEditable(): boolean {
    return this.grid !== undefined && !this.grid.obstacle;
  }

  redraw(): void {
    this.frameRequest ??= requestAnimationFrame(() => {
      this.frameRequest = undefined;
      this.onFrame();
    });
  }

  say(notice: string): void {
    this.notice = notice;
    this.redraw();
  }

  showGrid(grid: TimelineGrid): void {
    if (grid.since !== undefined && grid.since !== this.grid?.version) return;
    const before = this.tiers;
    this.grid = grid;
    // While a fault hides every tier, the last ones that could be read stay on show.
    if (grid.tiers.length > 0 || !grid.obstacle)
      this.tiers = grid.tiers.map((data, index) => Tier.after(this.tiers.at(index), data, index));
    if (!grid.obstacle) this.followSelection(before);
    this.fitWhole();
    if (before.length === 0) this.showStart();
    this.onTarget();
  }

  showSources(sources: Sources): void {
    const showedAll = this.view.duration >= this.view.whole.end - this.view.whole.start;
    const isFirst = !this.sources;
    this.sources = sources;
    if ((this.channel ?? 0) >= (sources.audio?.channelCount ?? 0)) this.channel = undefined;
    this.player.forget();
    this.fitWhole();
    if (isFirst && showedAll) this.showStart();
  }

  /** Sets the selection without telling the text, which is where it came from or is not final yet. */
  mark({ start, end, tier }: Selection): void {
    this.selection = { start: Math.min(start, end), end: Math.max(start, end), tier };
    this.visitedFlag = undefined;
    this.say('');
    this.onTarget();
  }

  /** The text cursor follows. */
  select(selection: Selection): void {
    this.mark(selection);
    this.host.tell('selected', { selection: this.selection, item: this.item?.index });
    if (this.sources?.audio && this.hasRange) this.player.prepare(this.stretchOf(this.selection));
  }

  play(range: TimeRange): void {
    if (this.sources?.audio) this.player.play(this.stretchOf(range));
    else this.say(this.sources?.silence ?? '');
  }

  /**
   * Makes one edit, which is one undo step, or a part of the step `typing`. `plan` runs when its turn has come, on the
   * grid as it is then. Resolves when the result is on show.
   */
  edit(
    plan: () => GridChange[],
    { whenEmpty, typing }: { whenEmpty?: string; typing?: string } = {},
  ): Promise<void> {
    const attempt = async (): Promise<string | undefined> => {
      if (!this.grid || this.grid.obstacle) return 'Nothing can be edited, for the reason above.';
      const [{ version }, changes] = [this.grid, plan()];
      if (changes.length === 0) return whenEmpty;
      try {
        return void (await this.host.call('edit', { version, changes, typing }));
      } catch (error) {
        // Another edit came first. A gesture was aimed at what the person saw, but typed text must not be lost.
        if (typing && this.grid.version !== version) return attempt();
        throw error;
      }
    };
    return this.inTurn(attempt);
  }

  /** All that changes the grid or its F0 waits for what came before. A text that `action` gives, or an error, is said. */
  inTurn(action: () => Promise<unknown>): Promise<void> {
    this.waitingEdits++;
    this.edits = this.edits
      .then(action)
      .catch(messageOf)
      .then((notice) => {
        if (notice && typeof notice === 'string') this.say(notice);
        this.waitingEdits--;
        this.onTarget();
      });
    this.onTarget();
    return this.edits;
  }

  afterEdits(): Promise<void> {
    return this.edits;
  }

  private followSelection(before: readonly Tier[]): void {
    const { selection, tiers } = this;
    // Where only the item has gone, the times stay selected.
    const tier = sameTier(selection.tier, before, tiers)?.index;
    this.selection = successorOf(selection, before, tiers) ?? { ...selection, tier };
  }

  private showStart(): void {
    const { whole, width } = this.view;
    const firstSec = Math.max(SHORTEST_FIRST_VIEW_SEC, width / FIRST_PIXELS_PER_SEC);
    const isShort = whole.end - whole.start <= WHOLE_VIEW_STRETCH * firstSec;
    this.view.show(isShort ? whole : { start: whole.start, end: whole.start + firstSec });
  }

  private stretchOf({ start, end }: TimeRange): Stretch {
    return { uri: this.uri, start: Math.max(0, start), end, channel: this.channel };
  }

  private fitWhole(): void {
    const extents = [this.grid, ...this.tiers.map(({ data }) => data)].flatMap((range) => [
      range?.start,
      range?.end,
    ]);
    if (this.sources?.audio) extents.push(0, this.sources.audio.durationSec);
    const times = extents.filter((time): time is number => Number.isFinite(time)).sort((a, b) => a - b);
    const [start, end] = [times.at(0) ?? 0, times.at(-1) ?? 0];
    this.view.whole = { start, end: end > start ? end : start + 1 };
    this.view.show(this.view);
    this.redraw();
  }
}
