import type { TaskContext } from '../../../corpus/jobs';
import { measureVoice, type SpeakerSample } from '../../../corpus/voice';
import type { Job } from '../job';
import { loadJob } from '../parts';

export interface Measured {
  readonly samples: SpeakerSample[];
  readonly durationSec: number;
  /** Why the file cannot be aligned. */
  readonly problem?: string;
}

/** Analyses a recording, which leaves its features in the cache. */
export default async function measureVoicesTask(job: Job, context: TaskContext): Promise<Measured> {
  const { parts, durationSec } = await loadJob(context, job);
  const samples = parts.map(({ take }) => ({
    path: take.path,
    speaker: take.speaker,
    sample: measureVoice(take),
  }));
  return { samples, durationSec };
}
