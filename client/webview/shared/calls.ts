// What the webviews and the extension ask of each other.
import type { TimeRange } from '../../../server/src/base/units';
import type { Chart, ChartKind, ChartOptions } from '../../../server/src/protocol/charts';
import type { GridChange } from '../../../server/src/protocol/grid-change';
import type {
  Flag,
  PitchCorrection,
  PitchUnit,
  SoundQuery,
  Sources,
  TierCommand,
  TimelineGrid,
  TimelineRequests,
} from '../../../server/src/protocol/timeline';
import type { Params, Result } from './channel';

export type Nothing = Record<string, never>;

export interface Stretch extends SoundQuery {
  uri: string;
}

const CONTEXT_SEC = 0.8;

/** Enough speech around a flag or a point to judge it by ear. */
export function withContext<Range extends TimeRange>(range: Range): Range {
  return { ...range, start: Math.max(0, range.start - CONTEXT_SEC), end: range.end + CONTEXT_SEC };
}

/** Every view can play sound. */
export interface PlayerView {
  play(stretch: Stretch): void;
  stop(params: Nothing): void;
}

export interface PlayerHost {
  /** The page listens from now on. */
  ready(params: Nothing): void;
  sound: TimelineRequests['sound'];
  /** `isAllowed` is whether the browser has let this page make sound. */
  playerChanged(state: { isAllowed: boolean; isPlaying: boolean }): void;
  /** The browser wants a click in this page before it makes sound. */
  soundRefused(params: Nothing): void;
  showError(message: string): void;
}

/** A cursor, where `end` equals `start`, or a stretch; and the tier that keys act on. */
export interface Selection extends TimeRange {
  tier?: number;
}

export interface TimelineSettings {
  unit: PitchUnit;
  showSpectrogram: boolean;
  dynamicRangeDb: number;
}

export interface PageState {
  view: TimeRange;
  selection: Selection;
}

export interface TimelineView extends PlayerView {
  /** Answers once the page has painted, and is neither playing nor being dragged in. */
  atRest(params: Nothing): PageState;
  resume(state: PageState): void;
  showGrid(grid: TimelineGrid): void;
  showSources(sources: Sources): void;
  showFlags(flags: Flag[]): void;
  select(selection: Selection): void;
  configure(settings: TimelineSettings): void;
}

/** A request to the server, about the timeline's own grid. */
type Relayed<Name extends keyof TimelineRequests> = (
  params: Omit<Params<TimelineRequests[Name]>, 'uri'>,
) => Result<TimelineRequests[Name]>;

export interface TimelineReader extends PlayerHost {
  tile: Relayed<'tile'>;
  pitch: Relayed<'pitch'>;
  pitchPanel: Relayed<'pitchPanel'>;
  octaveErrors: Relayed<'octaveErrors'>;
}

export interface TimelineHost extends TimelineReader {
  vocabulary: Relayed<'vocabulary'>;
  /** Settles after the grid has been shown as it then is. Edits with the same `typing` are one undo step. */
  edit(params: { version: number; changes: GridChange[]; typing?: string }): void;
  /** Undoes that step, unless another has followed it. */
  undoTyping(params: { typing: string }): void;
  /** Says what was done, if it was not to the grid. */
  revert(params: { direction: 'undo' | 'redo' }): string;
  /** Asks the user what to do with a tier. Null means that they gave up. */
  pickTierCommand(params: { tierName?: string }): { command: TierCommand; name?: string } | null;
  /** Gives the index of a tier that is new. */
  changeTier(params: Params<Relayed<'planTier'>>): number | null;
  /** False at the corpus's ends. */
  openNextGrid(params: { direction: 1 | -1 }): boolean;
  save(params: Nothing): void;
  selected(params: { selection: Selection; item?: number }): void;
  showText(params: { offset: number }): void;
  /** The titles of a flag's quick fixes. */
  fixesOf(flag: Flag): string[];
  applyFix(params: { flag: Flag; title: string }): void;
  /** Says what was done. */
  correctPitch(params: SoundQuery & { correction: PitchCorrection }): string;
  run(params: {
    command: 'praat' | 'figure' | 'neighbours' | 'new';
    selection: Selection;
    channel?: number;
  }): void;
}

export type ExportFormat = 'svg' | 'png' | 'csv' | 'json';

export interface ChartView extends PlayerView {
  /** Asks the page to load a chart. */
  open(params: { kind: ChartKind; options: ChartOptions }): void;
  /** Says what the chart is waiting for. */
  showProgress(params: { message: string }): void;
}

export interface ChartHost extends PlayerHost {
  /** Null when a later call has taken this one's place. */
  load(params: { kind: ChartKind; options: ChartOptions }): Omit<Chart, 'sources' | 'csv'> | null;
  /** A mark of F0 has only its time. With neither, the user picks from a list. */
  openSource(params: { source?: number; time?: number }): void;
  /** Pictures come from the page: SVG as text, PNG as base64. */
  save(params: { format: ExportFormat; picture?: string }): void;
  /** Of the clusters that are shown. */
  draftClusters(params: Nothing): void;
  undoClusterDraft(params: Nothing): void;
}
