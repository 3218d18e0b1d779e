import { getOrAdd, groupBy } from '../../base/collections';
import type { Profile } from '../../base/config';
import { messageOf } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { type Entry, soundPaths } from '../../corpus/entry';
import { inBatches } from '../../corpus/jobs';
import { shareVoices, type VoiceSample } from '../../corpus/voice';
import type { Voice } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { analysisFailed } from '../../rules/file-faults';
import type { JudgeName } from '../../judges/registry';
import { fileFinding } from '../check/findings';
import type { Family } from './judges';
import { tasks } from './tasks';

export interface Survey {
  /** With their voices, ready for `loadTakes` in a task. */
  readonly entries: readonly Entry[];
  /** One for each entry. */
  readonly files: readonly FileSurvey[];
  /** Changes when any file, pairing or setting does: a part of the cache key of all that is learnt from the corpus. */
  readonly fingerprint: string;
}

export interface FileSurvey {
  readonly path: string;
  /** Why the grid could not be read. */
  readonly unreadable?: string;
  /** A fault of syntax that makes its reading a guess. */
  readonly fault?: string;
  /** What is wrong with its sound. */
  readonly findings: Finding[];
  readonly durationSec: number;
  readonly roles: readonly { role: string; tier: string }[];
  readonly profiles: readonly Profile[];
  readonly takes: readonly TakeSurvey[];
}

export interface TakeSurvey {
  readonly speaker: string;
  readonly speechSec: number;
  readonly family: Family;
  /** What each judge finds to judge in it. One that finds nothing has no entry. */
  readonly subjects: Partial<Record<JudgeName, readonly string[]>>;
  /** Dropped once the voices are known. */
  sample?: VoiceSample;
}

interface Surveyed {
  readonly files: FileSurvey[];
  readonly voices: Corpus['voices'];
}

/** Analyses all the sound and measures each speaker's voice. `forModels` adds cepstra and asks the judges. */
export async function surveyCorpus(corpus: Corpus, work: Work, forModels: boolean): Promise<Survey> {
  const { cache, workspace } = corpus;
  const entries = corpus.entries().map((entry) => ({ ...entry, voices: undefined }));
  const stampOf = (path?: string): unknown => path && [path, workspace.stat(path)?.stamp];
  const inputs = entries.map((entry) => [
    [entry.path, ...soundPaths(entry)].map(stampOf),
    entry.config,
    entry.passage,
  ]);
  const fingerprint = cache.key('corpus', cache.buildId, inputs);

  const key = cache.key('survey', fingerprint, forModels);
  let result = cache.get(key) as Surveyed | undefined;
  if (!result) {
    result = await surveyFiles(corpus, entries, work, forModels);
    const hasCrashed = result.files.some((file) =>
      file.findings.some(({ rule }) => rule === analysisFailed.id),
    );
    if (!hasCrashed) cache.set(key, result);
  }
  const { files, voices } = result;
  corpus.voices = voices;
  return {
    entries: entries.map((entry) => ({ ...entry, voices: voices.get(entry.path) })),
    files,
    fingerprint,
  };
}

export function unsurveyed(path: string): FileSurvey {
  return { path, findings: [], durationSec: 0, roles: [], profiles: [], takes: [] };
}

/** Why a file could not be used in full. */
export function troublesOf({ unreadable, fault, findings }: FileSurvey): string[] {
  if (unreadable) return [`left out: ${unreadable}`];
  return fault ? [`The grid is faulty: ${fault}`] : findings.map(({ message }) => message);
}

async function surveyFiles(
  corpus: Corpus,
  entries: Entry[],
  work: Work,
  forModels: boolean,
): Promise<Surveyed> {
  const hasAudio = entries.some((entry) => entry.audioPath);
  const files = await inBatches(corpus.jobs, entries, work, {
    stage: hasAudio ? 'Tracking F0' : 'Reading labels',
    batchSize: hasAudio ? 16 : 400,
    run: (batch) => corpus.jobs.run(tasks.survey, { entries: batch, forModels }, work.cancellation),
    recover: ({ path, config }, error) => ({
      ...unsurveyed(path),
      findings: fileFinding(
        path,
        analysisFailed,
        `The file could not be analysed: ${messageOf(error)}`,
        config,
      ),
    }),
  });
  return { files, voices: takeVoices(files) };
}

function takeVoices(files: readonly FileSurvey[]): Corpus['voices'] {
  const voices = new Map<string, Map<string, Voice>>();
  const takes = files.flatMap(({ path, takes }) => takes.map((take) => ({ path, take })));
  for (const [speaker, own] of groupBy(takes, ({ take }) => take.speaker)) {
    const shared = shareVoices(own.flatMap(({ take }) => take.sample ?? []));
    for (const { path, take } of own) {
      const voice = take.sample && shared.get(take.sample);
      if (voice) getOrAdd(voices, path, () => new Map<string, Voice>()).set(speaker, voice);
      take.sample = undefined;
    }
  }
  return voices;
}
