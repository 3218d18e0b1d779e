import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { type Entry, soundPaths } from '../../corpus/entry';
import { inBatches } from '../../corpus/jobs';
import { voicesByFile } from '../../corpus/voice';
import type { Voice } from '../../prosody/take';
import { analysisFailed } from '../../rules/file-faults';
import { fileFinding } from '../check/findings';
import { type FileSurvey, unsurveyed } from './file-survey';
import { tasks } from './tasks';
import type { SampledFile } from './tasks/survey';

/** What the files on disk hold. */
export interface Survey {
  /** With their voices, ready for `loadTakes` in a task. */
  readonly entries: readonly Entry[];
  /** One for each entry. */
  readonly files: readonly FileSurvey[];
  /** By path and then speaker. */
  readonly voices: ReadonlyMap<string, ReadonlyMap<string, Voice>>;
  /** Changes when any file, pairing or setting does: a part of the cache key of all that is learnt from the corpus. */
  readonly fingerprint: string;
  /** The corpus's revision when it began. */
  readonly revision: number;
}

/** Analyses all the sound and measures each speaker's voice. `forModels` adds cepstra and asks the judges. */
export async function surveyCorpus(corpus: Corpus, work: Work, forModels: boolean): Promise<Survey> {
  const { cache, workspace } = corpus;
  corpus.beforeListening();
  await corpus.speakers.listen();
  const revision = corpus.revisions.next();
  const entries = corpus.entries().map((entry) => ({ ...entry, voices: undefined }));
  const stampOf = (path: string): unknown => [path, workspace.stat(path)?.stamp];
  const inputs = entries.map((entry) => [entry, [entry.path, ...soundPaths(entry)].map(stampOf)]);
  const key = cache.key('survey', cache.buildId, inputs);
  const failedOf = (files: readonly FileSurvey[]): FileSurvey[] => files.filter(({ hasFailed }) => hasFailed);

  const stored = cache.get(cache.key('survey', key, forModels)) as
    Pick<Survey, 'files' | 'voices'> | undefined;
  // A file that failed is tried again, since the machine may have been at fault and not the file.
  const doubted = entries.filter((_, index) => stored?.files[index].hasFailed);
  const retried = (await surveyFiles(corpus, doubted, work, forModels)).map(({ file }) => file);
  let result = stored;
  if (!result || !isDeepStrictEqual(retried, failedOf(result.files))) {
    const sampled = await surveyFiles(corpus, entries, work, forModels);
    result = { files: sampled.map(({ file }) => file), voices: voicesOf(sampled) };
    cache.set(cache.key('survey', key, forModels), result);
  }
  const { files, voices } = result;
  return {
    entries: entries.map((entry) => ({ ...entry, voices: voices.get(entry.path) })),
    files,
    voices,
    // What was learnt without some files is of no use once they can be read.
    fingerprint: cache.key(
      'corpus',
      key,
      failedOf(files).map(({ path }) => path),
    ),
    revision,
  };
}

function surveyFiles(
  corpus: Corpus,
  entries: Entry[],
  work: Work,
  forModels: boolean,
): Promise<SampledFile[]> {
  const hasAudio = entries.some((entry) => entry.audioPath);
  return inBatches(corpus.jobs, entries, work, {
    stage: hasAudio ? 'Tracking F0' : 'Reading labels',
    batchSize: hasAudio ? 16 : 400,
    run: (batch) => corpus.jobs.run(tasks.survey, { entries: batch, forModels }, work.cancellation),
    recover: ({ path, config }, error) => {
      const message = `The file could not be analysed: ${messageOf(error)}`;
      return {
        file: { ...unsurveyed(path), findings: fileFinding(path, analysisFailed, message, config) },
        samples: [],
      };
    },
  });
}

function voicesOf(files: readonly SampledFile[]): Survey['voices'] {
  return voicesByFile(
    files.flatMap(({ file, samples }) => samples.map((own) => ({ path: file.path, ...own }))),
  );
}
