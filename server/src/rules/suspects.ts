import { JUDGES, type JudgeName } from '../judges/registry';
import type { RuleInfo } from './rule';

/** A model's opinion is `info`: it shows in the editor, and never fails a build unless intona.json says so. */
export const suspectRules = Object.fromEntries(
  JUDGES.map(({ name, why, fix }) => [name, { id: `suspect-${name}`, severity: 'info', why, fix }]),
) as Record<JudgeName, RuleInfo>;
