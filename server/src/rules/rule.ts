import type { Config } from '../base/config';
import type { Span, SpanEdit } from '../base/span';
import type { Layout, Speech } from '../prosody/speech';
import type { Take } from '../prosody/take';
import type { Severity } from '../protocol/finding';
import type { GridChange } from '../protocol/grid-change';
import type { AudioInfo } from '../signal/acoustics';
import type { Grid, GridFile, Tier } from '../textgrid/grid';

/** What the manual says of a rule. docs/rules.md is generated from it. */
export interface RuleInfo {
  readonly id: string;
  /** `error` is kept for files that Praat refuses or loses data from, and tiers that contradict themselves. */
  readonly severity: Severity;
  readonly why: string;
  /** What the fix does, where there is one. */
  readonly fix?: string;
}

export interface Rule<Context = TextContext> extends RuleInfo {
  check(context: Context): Iterable<Problem>;
}

export interface TextContext {
  readonly path: string;
  readonly file: GridFile;
  readonly grid: Grid;
  readonly config: Config;
  /** These two are computed on first use. */
  readonly layout: Layout;
  readonly speeches: readonly Speech[];
}

export interface AudioContext extends TextContext {
  readonly audio: AudioInfo;
  readonly takes: readonly Take[];
}

export interface Problem {
  readonly span: Span;
  readonly message: string;
  /** In place of the rule's own. */
  readonly severity?: Severity;
  readonly tier?: Tier;
  /** A label that the tier's scheme lacks. That is no fault if the corpus uses it regularly. */
  readonly label?: string;
  /** Seconds. */
  readonly start?: number;
  readonly end?: number;
  /** Other places in the same file. */
  readonly related?: readonly { readonly span: Span; readonly message: string }[];
  /** The preferred fix comes first. Called only when a fix is wanted. */
  fixes?(): readonly Fix[];
}

export interface RuleProblem {
  readonly rule: string;
  readonly problem: Problem;
}

/** Safe means that no label changes, no time or tier changes its meaning, and no sign of lost text goes. */
export type Fix = {
  readonly title: string;
  readonly isSafe: boolean;
  /** One of several choices that only a person can make. It is never applied in bulk. */
  readonly isOffer?: boolean;
} & (
  | { readonly edits: readonly SpanEdit[] }
  | { readonly changes: readonly GridChange[] }
  /** Stores the same text in another way. */
  | { readonly storeAs: Pick<GridFile, 'encoding' | 'hasBom'> }
);

export function defineRule<Context = TextContext>(rule: Rule<Context>): Rule<Context> {
  return rule;
}

/** A rule that checks each of some parts of a grid, such as each speaker's words. */
export type PartRule<Part> = RuleInfo & { check(part: Part, context: TextContext): Iterable<Problem> };

/** A grid without such parts never starts the rule, and so pays next to nothing for it. */
export function onEach<Part>(partsOf: (context: TextContext) => readonly Part[], rule: PartRule<Part>): Rule {
  return { ...rule, check: (context) => partsOf(context).flatMap((part) => [...rule.check(part, context)]) };
}
