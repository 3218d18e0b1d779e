import { UserError } from '../../../base/errors';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { keepBareTakes, loadTakes } from '../../../corpus/takes';
import { measureVoice, type VoiceSample } from '../../../corpus/voice';
import { type FileSurvey, surveyFile, unsurveyed } from '../file-survey';

export interface SampledFile {
  readonly file: FileSurvey;
  /** One for each take that has F0. */
  readonly samples: readonly { speaker: string; sample: VoiceSample }[];
}

/** Analyses each file's sound, which fills the cache, and says what the file holds. */
export default async function surveyTask(
  { entries, forModels }: { entries: Entry[]; forModels: boolean },
  context: TaskContext,
): Promise<SampledFile[]> {
  const surveys: SampledFile[] = [];
  for (const entry of entries) {
    try {
      const loaded = await loadTakes(context, entry, forModels);
      if (forModels) keepBareTakes(context, entry, loaded.takes);
      const samples = loaded.takes.flatMap((take) =>
        take.pitch ? { speaker: take.speaker, sample: measureVoice(take) } : [],
      );
      surveys.push({ file: await surveyFile(loaded, forModels), samples });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      surveys.push({ file: { ...unsurveyed(entry.path), unreadable: error.message }, samples: [] });
    }
  }
  return surveys;
}
