import { groupBy } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { sum } from '../../base/numbers';
import type { Work } from '../../base/work';
import { cached } from '../../corpus/cache';
import type { Corpus } from '../../corpus/corpus';
import { inBatches } from '../../corpus/jobs';
import type { Decision } from '../../corpus/review-file';
import { bytesOf } from '../../corpus/workspace';
import type { ModelState } from '../../protocol/overview';
import { suspectRules } from '../../rules/suspects';
import { JUDGES } from '../../judges/registry';
import { isOn } from '../check/findings';
import { feedbackOn } from './feedback';
import { type TrainedJudge, type Judged, strongest } from './flags';
import type { Survey } from './survey';
import type { Job } from './tasks/train-judge';
import { selectEntries } from './training-sample';
import { tasks } from './tasks';

/** Each judge's worker holds about 100 MB for an hour of audio, so on more than this the judges take turns. */
const MAX_PARALLEL_SEC = { alone: 3 * 3600, behindEditor: 0.75 * 3600 };
/** And likewise with more bytes of grids than this. */
const MAX_PARALLEL_BYTES = 20_000_000;

export interface JudgingOptions {
  /** Asks for each model's strongest flags. */
  readonly top?: number;
  readonly decisions: readonly Decision[];
  readonly isBackground?: boolean;
}

/** What has come of one judge's training on one subject. */
export interface ModelReport extends Judged {
  readonly state: ModelState;
  readonly trained?: TrainedJudge;
}

/**
 * Trains each judge that the corpus has labels for, and judges every label with a model that never saw it.
 * `report` hears of each model as it starts and as it ends.
 */
export async function judgeCorpus(
  corpus: Corpus,
  survey: Survey,
  work: Work,
  { top, decisions, isBackground }: JudgingOptions,
  report: (report: ModelReport) => void,
): Promise<void> {
  const takes = survey.files.flatMap((file) => file.takes);
  const jobs = JUDGES.flatMap(({ name, unused }): Job[] => {
    const rule = suspectRules[name];
    const families = groupBy(
      takes.filter(({ subjects }) => name in subjects),
      ({ family }) => family,
    );
    if (families.size > 0 && survey.entries.some(({ config }) => isOn(rule, config))) {
      return [...families].map(([family, own]) => {
        const subjects = [...new Set(own.flatMap((take) => take.subjects[name] ?? []))].sort();
        return {
          name,
          family,
          subjects,
          feedback: subjects.map((subject) => feedbackOn(name, subject, decisions)),
        };
      });
    }
    const detail = families.size > 0 ? 'Turned off in intona.json' : unused;
    report({ state: { rule: rule.id, status: 'unused', detail }, flags: [], failures: [] });
    return [];
  });

  const reportAll = (job: Job, status: ModelState['status'], detail: string): void =>
    job.subjects.forEach((subject) => report(reportOf(job, subject, status, detail)));
  let done = 0;
  work.progress('Training models', done, jobs.length);
  const run = async (job: Job): Promise<void> => {
    try {
      const key = corpus.cache.key('flags', survey.fingerprint, job, top);
      const isSettled = (reports: ModelReport[]): boolean =>
        reports.every(({ failures }) => failures.length === 0);
      (
        await cached(corpus.cache, key, () => trainAndJudge(corpus, survey, work, job, top), isSettled)
      ).forEach(report);
    } catch (error) {
      work.cancellation.check();
      reportAll(job, 'failed', `Training failed: ${messageOf(error)}`);
    }
    work.progress('Training models', ++done, jobs.length);
  };
  for (const job of jobs) reportAll(job, 'training', '');
  const audioSec = sum(survey.files.map((file, at) => (survey.entries[at].audioPath ? file.durationSec : 0)));
  const gridBytes = bytesOf(
    corpus.workspace,
    survey.files.map(({ path }) => path),
  );
  const maxSec = isBackground ? MAX_PARALLEL_SEC.behindEditor : MAX_PARALLEL_SEC.alone;
  if (audioSec <= maxSec && gridBytes <= MAX_PARALLEL_BYTES) await Promise.all(jobs.map(run));
  else {
    for (const job of jobs) {
      // A worker that has ended gives back all that it took.
      await corpus.jobs.release();
      await run(job);
    }
  }
}

async function trainAndJudge(
  corpus: Corpus,
  survey: Survey,
  work: Work,
  job: Job,
  top?: number,
): Promise<ModelReport[]> {
  const { jobs, cache } = corpus;
  const { sample, rest } = selectEntries(
    survey,
    (take) => take.family === job.family && job.name in take.subjects,
  );
  const input = {
    ...job,
    entries: sample,
    cacheKey: cache.key('models', survey.fingerprint, job.name, job.family),
    top,
  };
  const reports: ModelReport[] = [];
  for (const [at, result] of (await jobs.run(tasks.trainJudge, input, work.cancellation)).entries()) {
    const subject = job.subjects[at];
    if ('missing' in result) {
      reports.push(
        reportOf(
          job,
          subject,
          'waiting',
          `${subject ? 'not judged' : 'not enough evidence'}: ${result.missing}`,
        ),
      );
      continue;
    }
    const { trained, summary, judged } = result;
    const others = await inBatches(jobs, rest, work, {
      stage: `Judging ${subject || job.name} labels`,
      batchSize: 1000,
      run: async (entries) => [
        await jobs.run(tasks.judgeFiles, { trained, entries, top }, work.cancellation),
      ],
    });
    const parts = [judged, ...others];
    reports.push({
      ...reportOf(job, subject, 'ready', summary),
      trained,
      flags: strongest(
        parts.flatMap((part) => part.flags),
        top,
      ),
      failures: parts.flatMap((part) => part.failures),
    });
  }
  return reports;
}

function reportOf(
  { name, family }: Job,
  subject: string,
  status: ModelState['status'],
  detail: string,
): ModelReport {
  const state = { rule: suspectRules[name].id, family, subject: subject || undefined, status, detail };
  return { state, flags: [], failures: [] };
}
