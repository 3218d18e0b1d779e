import { messageOf, UserError } from '../../../base/errors';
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

/** Analyses the recordings, which leaves their features in the cache. */
export default async function measureVoicesTask(
  { jobs }: { jobs: Job[] },
  context: TaskContext,
): Promise<Measured[]> {
  const all: Measured[] = [];
  for (const job of jobs) {
    try {
      const { parts, durationSec } = await loadJob(context, job);
      const samples = parts.map(({ take }) => ({
        path: take.path,
        speaker: take.speaker,
        sample: measureVoice(take),
      }));
      all.push({ samples, durationSec });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      all.push({ samples: [], durationSec: 0, problem: messageOf(error) });
    }
  }
  return all;
}
