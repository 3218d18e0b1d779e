import type { Profile } from '../../base/config';
import { sum } from '../../base/numbers';
import type { Annotation } from '../../corpus/annotation';
import { type GridOutline, outlineGrid } from '../../corpus/grid-outline';
import type { Sound } from '../../corpus/takes';
import { type JudgeName, JUDGES, loadJudge } from '../../judges/registry';
import type { Take } from '../../prosody/take';
import type { Finding } from '../../protocol/finding';
import { checkSound } from '../check/sound';

export interface FileSurvey {
  readonly path: string;
  /** Why the grid could not be read. */
  readonly unreadable?: string;
  /** A fault of syntax that makes its reading a guess. */
  readonly fault?: string;
  /** Whether the grid or its sound could not be used, for which the machine may be to blame. */
  readonly hasFailed: boolean;
  /** What is wrong with its sound. */
  readonly findings: Finding[];
  readonly durationSec: number;
  readonly outline?: GridOutline;
  readonly profiles: readonly Profile[];
  readonly takes: readonly TakeSurvey[];
}

export interface TakeSurvey {
  readonly speaker: string;
  readonly speechSec: number;
  /** Its language's id. Break levels, phones and tones mean something else in each, so each has its own models. */
  readonly family: string;
  /** What each judge finds to judge in it. One that finds nothing has no entry. */
  readonly subjects: Partial<Record<JudgeName, readonly string[]>>;
}

/** Says what a file holds. `forModels` asks the judges too. */
export async function surveyFile(
  { annotation, sound, takes }: { annotation: Annotation; sound: Sound; takes: readonly Take[] },
  forModels: boolean,
): Promise<FileSurvey> {
  const judges = forModels ? await Promise.all(JUDGES.map(({ name }) => loadJudge(name))) : [];
  const { path, grid, layout } = annotation;
  return {
    path,
    fault: grid.faults.find(({ isHarmless, repair }) => !isHarmless && !repair?.isSafe)?.message,
    hasFailed: sound.failures.length > 0,
    findings: checkSound(annotation, sound, takes),
    durationSec: takes.length > 0 ? grid.end - grid.start : 0,
    outline: outlineGrid(
      annotation,
      takes.map(({ speech }) => speech),
    ),
    profiles: layout.profiles,
    takes: takes.map((take) => ({
      speaker: take.speaker,
      speechSec: sum(take.speech.phrases.map(({ start, end }) => end - start)),
      family: take.speech.language.id,
      subjects: Object.fromEntries(
        judges
          .map((judge, at) => [JUDGES[at].name, judge.subjectsOf(take)] as const)
          .filter(([, own]) => own.length > 0),
      ),
    })),
  };
}

export function unsurveyed(path: string): FileSurvey {
  return { path, hasFailed: true, findings: [], durationSec: 0, profiles: [], takes: [] };
}

/** Why a file could not be used in full. */
export function troublesOf({ unreadable, fault, findings }: FileSurvey): string[] {
  if (unreadable) return [`left out: ${unreadable}`];
  return fault ? [`The grid is faulty: ${fault}`] : findings.map(({ message }) => message);
}

export function isOfOtherFamily({ takes }: FileSurvey, family: string): boolean {
  return takes.length > 0 && takes.every((take) => take.family !== family);
}
