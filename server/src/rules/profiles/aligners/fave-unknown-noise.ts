import { illegalLabel, labelsWhere } from '../../item-problem';
import { onEach } from '../../rule';
import { tiersIn } from '../vocabulary';

/** Breath, cough, laughter, lip smack, background noise and silence. */
const NOISES = ['{BR}', '{CG}', '{LG}', '{LS}', '{NS}', '{SL}'];

const isUnknown = (label: string): boolean =>
  /^\{|\}$/.test(label) && !NOISES.includes(label.trim().toUpperCase());

export const faveUnknownNoise = onEach(tiersIn('words', 'fave'), {
  id: 'fave-unknown-noise',
  severity: 'warning',
  why: `FAVE knows the noises ${NOISES.map((noise) => `\`${noise}\``).join(', ')}. Anything else with a brace is taken for a word.`,
  fix: 'Changes it to the nearest noise code. Unsafe.',
  *check(tier) {
    for (const [item] of labelsWhere(tier, isUnknown))
      yield illegalLabel(tier, item, 'is not a FAVE noise code', NOISES);
  },
});
