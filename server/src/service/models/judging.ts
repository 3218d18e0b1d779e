import { messageOf } from '../../base/errors';
import { sum } from '../../base/numbers';
import type { Work } from '../../base/work';
import { cached } from '../../corpus/cache';
import type { Corpus } from '../../corpus/corpus';
import { inBatches } from '../../corpus/jobs';
import type { ModelState } from '../../protocol/overview';
import { JUDGE_NAMES, type JudgeName, suspectRules } from '../../rules/suspects';
import { isOn } from '../check/findings';
import { type Bench, type Judged, strongest } from './flags';
import type { Family } from './judges';
import type { Survey } from './survey';
import { selectEntries } from './training-set';
import { tasks } from './tasks';

const NEEDS: Record<JudgeName, string> = {
  break: 'No file marks prosodic breaks',
  tone: 'No file has Mandarin tones',
  alignment: 'No file has a tier of phones',
  prominence: 'No file marks prominence or pitch accents',
};

/** Each judge's worker holds about 100 MB for an hour of audio, so on more than this the judges take turns. */
const MAX_PARALLEL_SEC = 3 * 3600;
/** And likewise with more bytes of grids than this. */
const MAX_PARALLEL_BYTES = 50_000_000;

interface Hearing extends Judged {
  readonly state: ModelState;
  readonly bench?: Bench;
}

/**
 * Trains each judge that the corpus has labels for, and judges every file with a model that never saw it.
 * `onHearing` hears of each judge as it starts and as it ends. `top` asks for each judge's strongest flags.
 */
export async function judgeCorpus(
  corpus: Corpus,
  survey: Survey,
  work: Work,
  top: number | undefined,
  onHearing: (hearing: Hearing) => void,
): Promise<void> {
  const cases: { name: JudgeName; family: Family }[] = [];
  for (const name of JUDGE_NAMES) {
    const rule = suspectRules[name];
    const families = new Set(
      survey.files.flatMap((file) =>
        file.takes.filter((take) => take.judges.includes(name)).map((take) => take.family),
      ),
    );
    if (families.size === 0) onHearing(without({ rule: rule.id, status: 'unused', detail: NEEDS[name] }));
    else if (survey.entries.some(({ config }) => isOn(rule, config))) {
      cases.push(...[...families].map((family) => ({ name, family })));
    } else onHearing(without({ rule: rule.id, status: 'unused', detail: 'Turned off in intona.json' }));
  }

  let done = 0;
  work.progress('Training models', done, cases.length);
  const hearCase = async ({ name, family }: (typeof cases)[number]): Promise<void> => {
    const identity = { rule: suspectRules[name].id, family };
    try {
      const key = corpus.cache.key('flags', survey.fingerprint, name, family, top);
      onHearing(await cached(corpus.cache, key, () => hear(corpus, survey, work, name, family, top)));
    } catch (error) {
      work.cancellation.check();
      onHearing(without({ ...identity, status: 'failed', detail: `Training failed: ${messageOf(error)}` }));
    }
    work.progress('Training models', ++done, cases.length);
  };
  for (const { name, family } of cases)
    onHearing(without({ rule: suspectRules[name].id, family, status: 'training', detail: '' }));
  const audioSec = sum(survey.files.map((file, at) => (survey.entries[at].audioPath ? file.durationSec : 0)));
  const gridBytes = sum(survey.files.map(({ path }) => corpus.workspace.stat(path)?.size ?? 0));
  if (audioSec <= MAX_PARALLEL_SEC && gridBytes <= MAX_PARALLEL_BYTES) await Promise.all(cases.map(hearCase));
  else for (const next of cases) await hearCase(next);
}

async function hear(
  corpus: Corpus,
  survey: Survey,
  work: Work,
  name: JudgeName,
  family: Family,
  top?: number,
): Promise<Hearing> {
  const { jobs, cache } = corpus;
  const identity = { rule: suspectRules[name].id, family };
  const { sample, rest } = selectEntries(
    survey,
    (take) => take.family === family && take.judges.includes(name),
  );
  const cacheKey = cache.key('panel', survey.fingerprint, name, family);
  const input = { name, family, entries: sample, cacheKey, top };
  const trained = await jobs.run(tasks.trainJudge, input, work.cancellation);
  if ('missing' in trained) {
    return without({ ...identity, status: 'waiting', detail: `not enough evidence: ${trained.missing}` });
  }

  const { bench, summary } = trained;
  const others = await inBatches(jobs, rest, work, {
    stage: `Judging ${name} labels`,
    batchSize: 1000,
    run: async (entries) => [await jobs.run(tasks.judgeFiles, { bench, entries, top }, work.cancellation)],
  });
  const parts = [trained.judged, ...others];
  return {
    state: { ...identity, status: 'ready', detail: summary },
    bench,
    flags: strongest(
      parts.flatMap((part) => part.flags),
      top,
    ),
    failures: parts.flatMap((part) => part.failures),
  };
}

function without(state: ModelState): Hearing {
  return { state, flags: [], failures: [] };
}
