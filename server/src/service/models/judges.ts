import type { Judge, Labeller } from '../../judges/judge';
import type { Take } from '../../prosody/take';
import type { JudgeName } from '../../rules/suspects';

export const LABELLER_NAMES = ['break', 'tone', 'prominence'] as const;
export type LabellerName = (typeof LABELLER_NAMES)[number];

/** Mandarin break levels and phones mean something else than other languages' do, so each has its own models. */
export type Family = 'mandarin' | 'other';

export function familyOf(take: Take): Family {
  return take.speech.profiles.includes('mandarin') ? 'mandarin' : 'other';
}

export async function loadJudge(name: JudgeName): Promise<Judge> {
  return ((await import(`../../judges/${name}/index.ts`)) as { judge: Judge }).judge;
}

export async function loadLabeller(name: LabellerName): Promise<Labeller> {
  return ((await import(`../../judges/${name}/index.ts`)) as { labeller: Labeller }).labeller;
}
