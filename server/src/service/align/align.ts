import { basename } from 'node:path';
import { groupBy } from '../../base/collections';
import { messageOf, orRefuse } from '../../base/errors';
import { sum } from '../../base/numbers';
import { takingTurns, type Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { runEach } from '../../corpus/jobs';
import { voicesByFile } from '../../corpus/voice';
import { inSeededOrder } from '../../judges/cross-fitting';
import { type Dictionary, readDictionary } from './dictionary';
import { type FileAlignment, type Job, unaligned } from './job';
import { type Plan, planCorpus, readText } from './plan';
import { type Pronouncer, pronouncerFor } from './pronounce';
import { tasks } from './tasks';

export interface AlignOptions {
  readonly dictionaryPath?: string;
  /** The tiers that hold utterances, where their names do not say so. */
  readonly tiers?: readonly string[];
  /** How far a written boundary may move. */
  readonly reachSec?: number;
  /** Grids that have phones are then only learned from. */
  readonly keepsPhones?: boolean;
}

export interface CorpusAlignment {
  /** Every grid, and every recording that has none, by path. */
  readonly files: readonly FileAlignment[];
  /** Where the transcripts' phones came from; undefined if there were no transcripts. */
  readonly source?: string;
  /** The words that the dictionary lacks, or that have no letters, the commonest first. */
  readonly missingWords: readonly (readonly [word: string, count: number])[];
}

/** The models learn from this much of a corpus. More costs time, and moves hardly any boundary. */
const TRAINING_SEC = 1800;

/** Trains phone models on a corpus from a flat start, and aligns its transcripts and phones with them. Writes nothing. */
export async function alignCorpus(
  corpus: Corpus,
  options: AlignOptions,
  work: Work,
): Promise<CorpusAlignment> {
  const dictionary =
    options.dictionaryPath === undefined ? undefined : loadDictionary(corpus, options.dictionaryPath);
  const { plans, refused } = await planCorpus(corpus, { dictionary, tiers: options.tiers }, work);
  const pronouncers = await pronouncersOf(plans, dictionary);
  if (pronouncers.size === 0 && options.keepsPhones) return { files: refused, missingWords: [] };

  const takeTurn = takingTurns(work.cancellation);
  const jobs: Job[] = [];
  for (const plan of plans) {
    const transcripts = plan.transcripts.map((own) => ({
      ...own,
      utterances: own.utterances.map((spoken) => ({
        ...spoken,
        words: pronouncers.get(plan)?.pronounce(spoken.words) ?? [],
      })),
    }));
    jobs.push({ ...plan, transcripts });
    await takeTurn();
  }
  const files = [...refused, ...(await alignJobs(corpus, jobs, options, work))];
  const used = [...new Set(pronouncers.values())];
  return {
    files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
    source: [...new Set(used.map(({ source }) => source))].join(' and ') || undefined,
    missingWords: used.flatMap(({ missing }) => [...missing]).sort((a, b) => b[1] - a[1]),
  };
}

/** Files in Chinese characters are read apart from the others, so that neither kind decides the other's language. */
async function pronouncersOf(
  plans: readonly Plan[],
  dictionary?: Dictionary,
): Promise<Map<Plan, Pronouncer>> {
  const textsOf = ({ transcripts }: Plan): (readonly string[])[] =>
    transcripts.flatMap(({ utterances }) => utterances.map(({ words }) => words));
  const transcribed = plans.filter((plan) => textsOf(plan).length > 0);
  const isHan = (plan: Plan): boolean => !dictionary && /\p{sc=Han}/u.test(textsOf(plan).join());
  const pronouncers = new Map<Plan, Pronouncer>();
  for (const own of groupBy(transcribed, isHan).values()) {
    const pronouncer = await pronouncerFor(own.flatMap(textsOf), own[0].entry.config, dictionary);
    for (const plan of own) pronouncers.set(plan, pronouncer);
  }
  return pronouncers;
}

function loadDictionary(corpus: Corpus, path: string): Dictionary {
  return orRefuse(`The dictionary ${basename(path)} cannot be used`, () =>
    readDictionary(readText(corpus, path)),
  );
}

async function alignJobs(
  { jobs: pool }: Corpus,
  jobs: readonly Job[],
  { reachSec, keepsPhones }: AlignOptions,
  work: Work,
): Promise<FileAlignment[]> {
  const { cancellation } = work;
  const measured = await runEach(pool, tasks.measureVoices, jobs, work, {
    stage: 'Analysing the sound',
    batchSize: 50,
    recover: (_job, error) => ({ samples: [], durationSec: 0, problem: messageOf(error) }),
  });
  const voices = voicesByFile(measured.flatMap(({ samples }) => samples));
  const files = jobs.map((job, at) => ({
    ...measured[at],
    job: { ...job, entry: { ...job.entry, voices: voices.get(job.entry.path) } },
  }));
  const usable = files.filter(({ problem }) => problem === undefined);

  let totalSec = 0;
  const sample = inSeededOrder(usable, ({ job }) => basename(job.entry.path)).filter(
    ({ durationSec }) => (totalSec += durationSec) - durationSec < TRAINING_SEC,
  );
  const share = Math.min(1, (2 * TRAINING_SEC) / sum(sample.map(({ durationSec }) => durationSec)));
  work.progress('Training phone models', 0, 1);
  const aligner = await pool.run(
    tasks.trainAligner,
    { jobs: sample.map(({ job }) => job), share },
    cancellation,
  );
  work.progress('Training phone models', 1, 1);

  const isWanted = ({ job }: { job: Job }): boolean => !keepsPhones || job.transcripts.length > 0;
  const wanted = usable.filter(isWanted).map(({ job }) => ({ job, aligner, reachSec }));
  const aligned = await runEach(pool, tasks.alignFile, wanted, work, {
    stage: 'Aligning',
    batchSize: 50,
    recover: ({ job }, error) => unaligned(job.entry.path, messageOf(error)),
  });
  return [
    ...aligned,
    ...files
      .filter(isWanted)
      .flatMap(({ job, problem }) => (problem ? unaligned(job.entry.path, problem) : [])),
  ];
}
