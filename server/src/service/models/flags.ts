import { messageOf } from '../../base/errors';
import type { Span, SpanEdit } from '../../base/span';
import { formatProbability } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { JoinedGrid } from '../../formats/format';
import { SourceText } from '../../corpus/source-text';
import type { Explanation, Judge, Verdict } from '../../judges/judge';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { analysisFailed } from '../../rules/file-faults';
import { type JudgeName, suspectRules } from '../../rules/suspects';
import type { Tier } from '../../textgrid/grid';
import { fileFinding, isOn, toFinding } from '../check/findings';
import { foldOf, type Folds } from './folds';
import { type Family, familyOf } from './judges';

/** A judge's trained models for one language family. */
export interface Bench {
  readonly judge: JudgeName;
  readonly family: Family;
  readonly panel: unknown;
  readonly folds: Folds;
}

export type Suspect = Finding &
  Required<Pick<Finding, 'tier' | 'start' | 'end' | 'suspicion' | 'given' | 'suggested'>>;

/** A suspect label, as plain data. */
export interface Flag extends ItemRef, Omit<Explanation, 'reason'> {
  readonly finding: Suspect;
  /** What the fix does to the grid's passage in a companion text. */
  readonly passageEdits?: readonly SpanEdit[];
}

/** What a model expects at a label, whatever is written there. */
export interface Expectation extends ItemRef {
  readonly judge: JudgeName;
  readonly start: number;
  readonly end: number;
  readonly label: string;
  readonly probability: number;
}

export interface Judged {
  readonly flags: Flag[];
  readonly failures: Finding[];
}

/** Gathers flags over many files: those above the threshold or, given `top`, that many of the strongest. */
export class FlagCollector {
  private flags: Flag[] = [];
  private readonly failures: Finding[] = [];
  /** With `top`: the weakest suspicion that can still make the list. */
  private floor = -Infinity;

  constructor(
    private readonly judge: Judge,
    private readonly bench: Bench,
    private readonly top?: number,
  ) {}

  /** Judges a file, and gives all its verdicts. */
  add(annotation: Annotation, takes: readonly Take[]): Verdict[] {
    const { path, config } = annotation;
    const rule = suspectRules[this.bench.judge];
    try {
      const threshold = config.suspicion?.[rule.id] ?? this.judge.threshold;
      return takes
        .filter((take) => sitsFor(this.judge, this.bench.family, take))
        .flatMap((take) => {
          const verdicts = this.judge.judge(this.bench.panel, take, foldOf(this.bench.folds, path));
          for (const verdict of isOn(rule, config) ? verdicts : []) {
            const isStrong = verdict.suspicion >= threshold;
            const isWanted = this.top === undefined ? isStrong : verdict.suspicion > this.floor;
            if (isWanted) this.keep(this.toFlag(annotation, take, verdict, isStrong));
          }
          return verdicts;
        });
    } catch (error) {
      this.failures.push(
        ...fileFinding(path, analysisFailed, `${rule.id} failed: ${messageOf(error)}`, config),
      );
      return [];
    }
  }

  get result(): Judged {
    return { flags: strongest(this.flags, this.top), failures: this.failures };
  }

  private keep(flag: Flag): void {
    this.flags.push(flag);
    if (this.top === undefined || this.flags.length < 2 * this.top) return;
    this.flags = strongest(this.flags, this.top);
    this.floor = this.flags.at(-1)?.finding.suspicion ?? Infinity;
  }

  private toFlag(annotation: Annotation, take: Take, verdict: Verdict, isStrong: boolean): Flag {
    const { start, end, tier, item, suspicion, given, suggested } = verdict;
    const { reason, fix, patterns } = verdict.explain();
    const joined = 'passage' in take.grid ? (take.grid as JoinedGrid) : undefined;
    const inPassage = joined?.spanOf(verdict, this.bench.judge === 'tone');
    const source = joined && inPassage ? new SourceText(annotation.path, joined.passage) : annotation;
    const problem = {
      span: inPassage ?? labelSpan(annotation.grid.tiers[tier], item),
      message: `${reason.replace(/\.$/, '')} (suspicion ${formatProbability(suspicion)})`,
      severity: isStrong ? undefined : ('hint' as const),
    };
    const finding = {
      ...toFinding(source, suspectRules[this.bench.judge], problem, annotation.config),
      ...{ tier: take.grid.tiers[tier].name, start, end, suspicion, given, suggested },
      isInPassage: inPassage && true,
    };
    if (!joined || !fix) return { finding, tier, item, fix, patterns };
    const { changes, passageEdits } = joined.split(fix.changes);
    return { finding, tier, item, fix: { title: fix.title, changes }, passageEdits, patterns };
  }
}

/** A mark that is missing from an empty point tier has no label to sit on. */
function labelSpan(tier: Tier, item: number): Span {
  return item >= 0 && item < tier.labels.length ? tier.labelSpan(item) : tier.nameSpan;
}

export function sitsFor(judge: Judge, family: Family, take: Take): boolean {
  return familyOf(take) === family && judge.accepts(take);
}

/** Strongest first; equals keep their order. */
export function strongest(flags: readonly Flag[], count = Infinity): Flag[] {
  return flags.toSorted((a, b) => b.finding.suspicion - a.finding.suspicion).slice(0, count);
}
