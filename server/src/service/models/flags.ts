import { messageOf } from '../../base/errors';
import type { Span, SpanEdit } from '../../base/span';
import { formatProbability } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { JoinedGrid } from '../../formats/format';
import { SourceText } from '../../corpus/source-text';
import { assessStretches, type FoldPlan, type Stretch } from '../../judges/cross-fitting';
import type { Explanation, Judge, Assessment } from '../../judges/judge';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { bySuspicion, type Finding } from '../../protocol/finding';
import { analysisFailed } from '../../rules/file-faults';
import { suspectRules } from '../../rules/suspects';
import type { JudgeName } from '../../judges/registry';
import type { Tier } from '../../textgrid/grid';
import { fileFinding, isOn, placeOf, toFinding } from '../check/findings';
import { type Feedback, withFeedback } from './feedback';

/** A judge's fold models for one subject in one language family. */
export interface TrainedJudge {
  readonly judge: JudgeName;
  readonly family: string;
  readonly subject: string;
  readonly model: unknown;
  readonly plan: FoldPlan;
  readonly feedback: Feedback;
}

export type Suspect = Finding &
  Required<Pick<Finding, 'tier' | 'start' | 'end' | 'suspicion' | 'given' | 'suggested'>>;

/** A suspect label, as plain data. */
export interface Flag extends ItemRef, Omit<Explanation, 'reason' | 'habit'> {
  readonly finding: Suspect;
  /** What the fix does to the grid's passage in a companion text. */
  readonly passageEdits?: readonly SpanEdit[];
}

/** What a model expects at a label, whatever is written there. */
export interface Expectation extends ItemRef {
  readonly judge: JudgeName;
  readonly subject: string;
  readonly start: number;
  readonly end: number;
  readonly label: string;
  readonly probability: number;
}

export interface Judged {
  readonly flags: Flag[];
  readonly failures: Finding[];
}

export function isJudgedBy(judge: Judge, { family, subject }: TrainedJudge, take: Take): boolean {
  return take.speech.language.id === family && judge.subjectsOf(take).includes(subject);
}

/** Gathers flags over many files: those above the threshold or, given `top`, that many of the strongest. */
export class FlagCollector {
  private flags: Flag[] = [];
  private readonly failures: Finding[] = [];
  /** With `top`: the weakest flag that can still make the list. */
  private floor?: Suspect;

  constructor(
    private readonly judge: Judge,
    private readonly trained: TrainedJudge,
    private readonly top?: number,
    private readonly assess = (take: Take, fold: number): Assessment[] =>
      judge.assess(trained.model, take, fold),
  ) {}

  add(annotationOf: () => Annotation, takes: readonly Take[]): Assessment[] {
    return takes.flatMap((take) =>
      isJudgedBy(this.judge, this.trained, take) ? this.addTake(annotationOf, take) : [],
    );
  }

  /** Judges a take, or some of its stretches, and gives all the assessments. */
  addTake(annotationOf: () => Annotation, take: Take, stretches?: Stretch[]): Assessment[] {
    const { judge, trained } = this;
    const { path, config } = take;
    const rule = suspectRules[trained.judge];
    try {
      const assessments = assessStretches(trained.plan, take, this.assess, stretches).map((assessment) =>
        withFeedback(trained.judge, trained.feedback, assessment),
      );
      const threshold =
        config.suspicion?.[rule.id] ?? judge.thresholdFor?.(take, trained.model) ?? judge.threshold;
      for (const assessment of isOn(rule, config) ? assessments : []) {
        const isStrong = !assessment.abstains && assessment.suspicion >= threshold;
        const isWanted =
          this.top === undefined ? isStrong : !this.floor || bySuspicion(assessment, this.floor) < 0;
        if (isWanted) this.keep(this.toFlag(annotationOf(), take, assessment, isStrong));
      }
      return assessments;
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
    this.floor = this.flags.at(-1)?.finding;
  }

  private toFlag(
    annotation: Annotation,
    take: Take,
    assessment: ReturnType<typeof withFeedback>,
    isStrong: boolean,
  ): Flag {
    const { start, end, tier, item, suspicion, abstains, given, suggested } = assessment;
    const { reason, habit, fix: suggestion, patterns, examples } = assessment.explain();
    const fix = annotation.whyReadOnly ? undefined : suggestion;
    const joined = 'passage' in take.grid ? (take.grid as JoinedGrid) : undefined;
    const inPassage = joined?.spanOf(assessment, this.trained.judge === 'tone');
    const source = joined && inPassage ? new SourceText(annotation.path, joined.passage) : annotation;
    const problem = {
      span: inPassage ?? labelSpan(annotation.grid.tiers[tier], item),
      message: `${reason.replace(/\.$/, '')} (suspicion ${formatProbability(suspicion)})`,
      severity: isStrong ? undefined : ('hint' as const),
    };
    const finding = {
      ...toFinding(source, suspectRules[this.trained.judge], problem, annotation.config),
      ...{ tier: take.grid.tiers[tier].name, start, end, suspicion, given, suggested, habit },
      modelSuspicion: assessment.modelSuspicion,
      subject: this.trained.subject || undefined,
      abstains: abstains ? true : undefined,
      isInPassage: inPassage && true,
    };
    if (!joined || !fix) return { finding, tier, item, fix, patterns, examples };
    const { changes, passageEdits } = joined.split(fix.changes);
    return { finding, tier, item, fix: { title: fix.title, changes }, passageEdits, patterns, examples };
  }
}

/** A flag of an earlier version of a grid, whose own label has not changed but may have moved. */
export function movedFlag(
  flag: Flag,
  annotation: Annotation,
  itemAfter: (tier: number, item: number) => number,
): Flag {
  const item = itemAfter(flag.tier, flag.item);
  const changes = flag.fix?.changes.map((change) =>
    'item' in change ? { ...change, item: itemAfter(change.tier, change.item) } : change,
  );
  const finding = {
    ...flag.finding,
    ...placeOf(annotation, labelSpan(annotation.grid.tiers[flag.tier], item)),
  };
  return { ...flag, item, finding, fix: flag.fix && changes && { ...flag.fix, changes } };
}

/** A mark that is missing from an empty point tier has no label to sit on. */
function labelSpan(tier: Tier, item: number): Span {
  return item >= 0 && item < tier.labels.length ? tier.labelSpan(item) : tier.nameSpan;
}

/** Strongest first; equals keep their order. */
export function strongest(flags: readonly Flag[], count = Infinity): Flag[] {
  return flags.toSorted((a, b) => bySuspicion(a.finding, b.finding)).slice(0, count);
}
