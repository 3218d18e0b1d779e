import { sum } from '../../../base/numbers';
import { UserError } from '../../../base/errors';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { loadTakes } from '../../../corpus/takes';
import { measureVoice } from '../../../corpus/voice';
import { checkSound } from '../../check/sound';
import { describeRoles } from '../roles';
import { familyOf } from '../judges';
import { JUDGES, loadJudge } from '../../../judges/registry';
import { type FileSurvey, unsurveyed } from '../survey';

/** Analyses each file's sound, which fills the cache, and says what the file holds. */
export default async function surveyTask(
  { entries, forModels }: { entries: Entry[]; forModels: boolean },
  context: TaskContext,
): Promise<FileSurvey[]> {
  const judges = forModels ? await Promise.all(JUDGES.map(({ name }) => loadJudge(name))) : [];
  const surveys: FileSurvey[] = [];
  for (const entry of entries) {
    try {
      const { annotation, sound, takes } = await loadTakes(context, entry, forModels);
      surveys.push({
        path: entry.path,
        fault: annotation.grid.faults.find(({ isHarmless, repair }) => !isHarmless && !repair?.isSafe)
          ?.message,
        findings: checkSound(annotation, sound, takes),
        durationSec: takes.length > 0 ? annotation.grid.end - annotation.grid.start : 0,
        roles: describeRoles(annotation),
        profiles: annotation.layout.profiles,
        takes: takes.map((take) => ({
          speaker: take.speaker,
          speechSec: sum(take.speech.phrases.map(({ start, end }) => end - start)),
          family: familyOf(take),
          subjects: Object.fromEntries(
            judges
              .map((judge, at) => [JUDGES[at].name, judge.subjectsOf(take)] as const)
              .filter(([, own]) => own.length > 0),
          ),
          sample: take.pitch && measureVoice(take),
        })),
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      surveys.push({ ...unsurveyed(entry.path), unreadable: error.message });
    }
  }
  return surveys;
}
