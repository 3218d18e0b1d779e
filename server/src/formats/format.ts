import type { Config } from '../base/config';
import type { Span, SpanEdit } from '../base/span';
import type { ItemRef, Layout, Speech } from '../prosody/speech';
import type { GridChange } from '../protocol/grid-change';
import type { Rule, RuleInfo } from '../rules/rule';
import type { Grid, GridData, GridFile } from '../textgrid/grid';

/** A kind of annotation file. Rules, models, search and the timeline see only the tiers that it gives. */
export interface Format {
  /** For `convert`'s `--from` and `--to`. */
  readonly id: string;
  readonly name: string;
  /** In lower case, without the dot. */
  readonly extensions: readonly string[];
  /** Its files are read only when they are named, and are no part of a folder's corpus. */
  readonly isImported?: boolean;
  /** Tells its files from those of a later format with the same extension. */
  recognises?(text: string): boolean;
  /** The tiers, which know where each item stands in this text. Bad content gives faults, never an exception. */
  read(text: string, encoding: string): Grid;
  /** For a format that is not always text. */
  readBytes?(bytes: Uint8Array, legacyEncoding?: string): GridFile;
  /** For a format whose files may hold several recordings: the grid of each, by its id. */
  readEach?(text: string): Map<string, Grid>;
  /** For a format that counts in samples, where its recording's rate is known. */
  readAtRate?(text: string, sampleRate: number): Grid;
  /** The paths that the recording which a text links to may have, from the file's folder. */
  linkedMedia?(text: string): string[];
  /** Throws a UserError for a grid that the format cannot hold at all. */
  write?(grid: GridData, recording?: LinkedRecording): Written;
  /** The smallest edits that make these changes. Without it, the format is read-only. */
  edit?(grid: Grid, changes: readonly GridChange[]): SpanEdit[];
  readonly companion?: CompanionFormat;
}

export interface LinkedRecording {
  readonly url: string;
  /** From the folder of the file that is written, with forward slashes. */
  readonly relativePath: string;
}

export interface Written {
  readonly text: string;
  /** What the format could not hold. */
  readonly losses: readonly string[];
}

/** A companion is one text that holds a passage for each of many grids, under the stem of the grid's file. */
export interface CompanionFormat {
  /** What people call the text, one of its passages and one of its grids. */
  readonly terms: Record<'text' | 'passage' | 'grid', string>;
  /** What such a text looks like, for people whose file is none. */
  readonly shape: string;
  /** Reports the lines that are not used. */
  readonly lineRule: RuleInfo;
  readonly rules: readonly RuleInfo[];
  /** Whether a file may be one, by its name. */
  matches(path: string): boolean;
  /** Whether a file lies where one is expected, so that people are told if it cannot be used. */
  isExpected(path: string): boolean;
  /** Where to look for the texts of a folder of grids: the first group that holds any is taken. */
  textFolders(gridFolder: string, subfolders: (folder: string) => string[]): Iterable<string[]>;
  gridFolders(textFolder: string, subfolders: (folder: string) => string[]): string[];
  split(text: string): Passages;
  /** Undefined where the passage does not fit its grid. */
  join(own: OwnGrid, passage: string): JoinedGrid | undefined;
  /** The rules, bound to one passage. Their spans count from its start. */
  rulesFor(passage: string, own?: OwnGrid): Promise<Rule<unknown>[]>;
}

export interface Passages {
  readonly passages: readonly PassageSpan[];
  /** Lines that belong to no id. */
  readonly strays: readonly Span[];
  /** False for a text of another kind. */
  readonly isRecognised: boolean;
}

export interface PassageSpan extends Span {
  readonly id: string;
  /** Counted from 0. */
  readonly line: number;
  readonly text: string;
}

/** What a grid's own file holds. */
export interface OwnGrid {
  readonly path: string;
  readonly grid: Grid;
  readonly layout: Layout;
  readonly speeches: readonly Speech[];
}

/** A grid's own tiers, and after them those that its passage adds. */
export interface JoinedGrid extends GridData {
  readonly passage: string;
  speeches(config: Config): Speech[];
  /** Where a label stands in the passage; undefined if it is shown in the grid's own file. */
  spanOf(item: ItemRef, isTone?: boolean): Span | undefined;
  /** The item of the grid's own file that an offset in the passage stands for. */
  itemAt(offset: number): ItemRef | undefined;
  /** Splits changes into what they do to the file and to the passage. */
  split(changes: readonly GridChange[]): { changes: GridChange[]; passageEdits: SpanEdit[] };
  /** Both as one ordinary grid. Throws a UserError if they make none. */
  standalone(): GridData;
}
