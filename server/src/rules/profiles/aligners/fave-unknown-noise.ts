import { illegalLabel } from '../../item-problem';
import { defineRule } from '../../rule';

/** Breath, cough, laughter, lip smack, background noise and silence. */
const NOISES = ['{BR}', '{CG}', '{LG}', '{LS}', '{NS}', '{SL}'];

export const faveUnknownNoise = defineRule({
  id: 'fave-unknown-noise',
  severity: 'warning',
  why: `FAVE knows the noises ${NOISES.map((noise) => `\`${noise}\``).join(', ')}. Anything else with a brace is taken for a word.`,
  fix: 'Changes it to the nearest noise code. Unsafe.',
  *check({ grid, layout }) {
    if (!layout.profiles.includes('fave')) return;
    for (const { words } of layout.roles) {
      if (words === undefined) continue;
      const tier = grid.tiers[words];
      for (const [item, label] of tier.labels.entries()) {
        if (!/^\{|\}$/.test(label) || NOISES.includes(label.trim().toUpperCase())) continue;
        yield illegalLabel(tier, item, 'is not a FAVE noise code', NOISES);
      }
    }
  },
});
