// Accepted and kept flags say how often each slip really happens in this corpus.
import { groupBy } from '../../base/collections';
import type { Decision } from '../../corpus/review-file';
import type { Assessment } from '../../judges/judge';
import { judgeInfo, type JudgeName } from '../../judges/registry';
import { reviewOffset, shiftedBy } from '../../judges/suspicion';
import { suspectRules } from '../../rules/suspects';

/** One or two decisions should not reorder a queue. */
const LEAST_DECISIONS = 3;

/** For each slip that has been reviewed, what to add to the log odds of its flags. */
export type Feedback = Readonly<Partial<Record<string, number>>>;

export function feedbackOn(judge: JudgeName, subject: string, decisions: readonly Decision[]): Feedback {
  const own = decisions.flatMap(({ rule, tier, label, suggested = '', suspicion, accepted }) =>
    rule === suspectRules[judge].id && (!subject || tier === subject) && suspicion !== undefined
      ? { slip: slipOf(judge, label, suggested), suspicion, wasWrong: accepted === true }
      : [],
  );
  return Object.fromEntries(
    [...groupBy(own, ({ slip }) => slip)]
      .filter(([, decided]) => decided.length >= LEAST_DECISIONS)
      .map(([slip, decided]) => [slip, reviewOffset(decided)]),
  );
}

export function withFeedback(
  judge: JudgeName,
  feedback: Feedback,
  assessment: Assessment,
): Assessment & { modelSuspicion?: number } {
  const { given, suggested, suspicion } = assessment;
  const offset = feedback[slipOf(judge, given, suggested)];
  if (offset === undefined) return assessment;
  return { ...assessment, suspicion: shiftedBy(suspicion, offset), modelSuspicion: suspicion };
}

/** Where labels are times and not classes, all slips are of one kind. */
function slipOf(judge: JudgeName, given: string, suggested: string): string {
  return judgeInfo(judge).predicts ? `${given}\n${suggested}` : '';
}
