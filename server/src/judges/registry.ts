// Every kind of label that is judged. Rules, commands, drafts, hovers and exported scores follow from this list.
import { alignmentInfo } from './alignment/info';
import { breakInfo } from './break/info';
import type { Judge, JudgeInfo, Labeller } from './judge';
import { labelInfo } from './label/info';
import { prominenceInfo } from './prominence/info';
import { toneInfo } from './tone/info';

export const JUDGES = [breakInfo, toneInfo, alignmentInfo, prominenceInfo, labelInfo] as const;

export type JudgeName = (typeof JUDGES)[number]['name'];

/** The judges that also predict labels. */
export const LABELLERS = JUDGES.filter(({ predicts }) => predicts);

export function judgeInfo(name: JudgeName): JudgeInfo<JudgeName> {
  return JUDGES[JUDGES.findIndex((info) => info.name === name)];
}

export async function loadJudge(name: JudgeName): Promise<Judge> {
  return (await judgeInfo(name).load()).judge;
}

export async function loadLabeller(name: JudgeName): Promise<Labeller> {
  const { labeller } = await judgeInfo(name).load();
  if (!labeller) throw new Error(`The ${name} judge predicts no labels`);
  return labeller;
}
