import { isDeepStrictEqual } from 'node:util';
import type { Cancellation } from '../../base/cancel';
import type { TimeRange } from '../../base/units';
import { takingTurns } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { CONTEXT_SEC, stretchesOf } from '../../judges/cross-fitting';
import { loadJudge } from '../../judges/registry';
import type { Take } from '../../prosody/take';
import { type ChangedPart, changedPart } from '../../textgrid/changed-part';
import {
  type Expectation,
  FlagCollector,
  isJudgedBy,
  type Judged,
  movedFlag,
  type TrainedJudge,
} from './flags';

/** All that the trained models say of one version of one file. */
export interface Opinion extends Judged {
  /** An hour has tens of thousands, so they are not joined into one list. */
  expectationsWhere(holds: (expected: Expectation) => boolean): Expectation[];
}

/** What one model says of one stretch of one take. */
interface Part extends Judged, TimeRange {
  readonly expectations: Expectation[];
  readonly trained: TrainedJudge;
  readonly take: number;
}

/** How far the judging of one version of a file has come. */
interface Progress {
  readonly annotation: Annotation;
  takes: readonly Take[];
  parts: Part[];
  opinion?: Opinion;
}

/** Nothing is known of a version yet. */
const progressOf = (annotation: Annotation): Progress => ({ annotation, takes: [], parts: [] });
/** The version of an open document that was judged last. */
const latestOf = (): { progress?: Progress } => ({});

/** What the models said of this version of a file, if they have judged it yet. */
export function opinionOf(corpus: Corpus, annotation: Annotation): Opinion | undefined {
  return corpus.queries.ask(progressOf, annotation).opinion;
}

/** Judges a file, but for the stretches that are as they were in its last version. It pauses often, for keystrokes. */
export async function formOpinion(
  corpus: Corpus,
  annotation: Annotation,
  trainedJudges: readonly TrainedJudge[],
  cancellation: Cancellation,
): Promise<Opinion> {
  const takes = await corpus.takes(annotation);
  cancellation.check();
  const progress = corpus.queries.ask(progressOf, annotation);
  const latest = corpus.queries.ask(latestOf, corpus.documentOf(annotation.path) ?? annotation);
  const kept = latest.progress ? keptParts(latest.progress, annotation, takes) : [];
  latest.progress = Object.assign(progress, {
    takes,
    parts: kept.filter(({ trained }) => trainedJudges.includes(trained)),
  });

  const giveWay = takingTurns(cancellation);
  const parts: Part[] = [];
  for (const trained of trainedJudges) {
    const judge = await loadJudge(trained.judge);
    cancellation.check();
    const known = progress.parts.filter((part) => part.trained === trained);
    for (const [index, take] of takes.entries()) {
      if (!isJudgedBy(judge, trained, take)) continue;
      for (const stretch of stretchesOf(trained.plan, take)) {
        const { start, end } = stretch;
        let part = known.find((own) => own.take === index && own.start === start && own.end === end);
        if (!part) {
          const collector = new FlagCollector(judge, trained);
          const expectations = collector
            .addTake(() => annotation, take, [stretch])
            .flatMap(({ predicted, tier, item, start, end }) =>
              predicted
                ? { judge: trained.judge, subject: trained.subject, tier, item, start, end, ...predicted }
                : [],
            );
          progress.parts.push(
            (part = { trained, take: index, start, end, ...collector.result, expectations }),
          );
          await giveWay();
        }
        parts.push(part);
      }
    }
  }
  const failures = new Map(
    parts.flatMap((part) => part.failures).map((failure) => [failure.message, failure]),
  );
  return (progress.opinion = {
    flags: parts.flatMap((part) => part.flags),
    failures: [...failures.values()],
    expectationsWhere: (holds) => parts.flatMap((part) => part.expectations.filter(holds)),
  });
}

/** The parts of an earlier version that still hold, with their items where those stand now. */
function keptParts(before: Progress, annotation: Annotation, takes: readonly Take[]): Part[] {
  const isAlike =
    takes.length === before.takes.length && takes.every((take, at) => hasSameSetting(take, before.takes[at]));
  if (!isAlike) return [];
  const changed = changedPart(before.annotation.grid, annotation.grid);
  const { start, end } = reachOf(changed, [...takes, ...before.takes]);
  return before.parts
    .filter((part) => (part.end < start || part.start > end) && part.failures.length === 0)
    .map((part) => ({
      ...part,
      flags: part.flags.map((flag) => movedFlag(flag, annotation, changed.itemAfter)),
      expectations: part.expectations.map((expected) => {
        const item = changed.itemAfter(expected.tier, expected.item);
        return item === expected.item ? expected : { ...expected, item };
      }),
    }));
}

/** Whether two takes differ in nothing but their items. A grid that was joined with a passage is short, and never does. */
function hasSameSetting(a: Take, b: Take): boolean {
  const settingOf = ({ speaker, config, voice, speech }: Take): unknown => {
    const whole = Object.values(speech).filter((value) => value === speech.profiles || !Array.isArray(value));
    return [speaker, config, voice, whole];
  };
  return !('passage' in a.grid) && a.pitch === b.pitch && isDeepStrictEqual(settingOf(a), settingOf(b));
}

/** A stretch is judged with some of its neighbours in view, and with the whole of each phrase there. */
function reachOf(changed: ChangedPart, takes: readonly Take[]): TimeRange {
  let { start, end } = changed;
  for (const phrase of takes.flatMap(({ speech }) => speech.phrases)) {
    if (phrase.end < changed.start || phrase.start > changed.end) continue;
    [start, end] = [Math.min(start, phrase.start), Math.max(end, phrase.end)];
  }
  // The context is snapped back to the start of a word, so it may begin a little earlier.
  return { start: start - CONTEXT_SEC, end: end + CONTEXT_SEC + 1 };
}
