import { messageOf } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import type { Explanation, Judge, Verdict } from '../../judges/judge';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { analysisFailed } from '../../rules/file-faults';
import { type JudgeName, suspectRules } from '../../rules/suspects';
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
      const verdicts = takes
        .filter((take) => sitsFor(this.judge, this.bench.family, take))
        .flatMap((take) => this.judge.judge(this.bench.panel, take, foldOf(this.bench.folds, path)));
      const threshold = config.suspicion?.[rule.id] ?? this.judge.threshold;
      for (const verdict of isOn(rule, config) ? verdicts : []) {
        const isWanted =
          this.top === undefined ? verdict.suspicion >= threshold : verdict.suspicion > this.floor;
        if (isWanted) this.keep(this.toFlag(annotation, verdict, verdict.suspicion >= threshold));
      }
      return verdicts;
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

  private toFlag(annotation: Annotation, verdict: Verdict, isStrong: boolean): Flag {
    const { start, end, item, suspicion, given, suggested } = verdict;
    const { reason, fix, patterns } = verdict.explain();
    const tier = annotation.grid.tiers[verdict.tier];
    // A mark that is missing from an empty point tier has no label to sit on.
    const span = item >= 0 && item < tier.labels.length ? tier.labelSpan(item) : tier.nameSpan;
    const message = `${reason.replace(/\.$/, '')} (suspicion ${percent(suspicion)})`;
    const problem = { span, message, severity: isStrong ? undefined : ('hint' as const) };
    const finding = toFinding(annotation, suspectRules[this.bench.judge], problem, annotation.config);
    return {
      finding: { ...finding, tier: tier.name, start, end, suspicion, given, suggested },
      tier: tier.index,
      item,
      fix,
      patterns,
    };
  }
}

export function sitsFor(judge: Judge, family: Family, take: Take): boolean {
  return familyOf(take) === family && judge.accepts(take);
}

/** Strongest first; equals keep their order. */
export function strongest(flags: readonly Flag[], count = Infinity): Flag[] {
  return flags.toSorted((a, b) => b.finding.suspicion - a.finding.suspicion).slice(0, count);
}

/** Never 100%: no model is certain. */
export function percent(probability: number): string {
  return `${Math.min(99, Math.round(100 * probability))}%`;
}
