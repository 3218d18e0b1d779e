import { mention } from '../../../textgrid/spelling';
import { atName } from '../../item-problem';
import { defineRule } from '../../rule';

const SPEAKER_TIER = /^(.+) - (word|phone)(s?)$/;

export const speakerTierUnpaired = defineRule({
  id: 'speaker-tier-unpaired',
  severity: 'warning',
  why: "MFA and FAVE give each speaker two tiers, `NAME - words` and `NAME - phones` (singular in FAVE). Tools pair them by name, so a tier without its partner loses that speaker's data.",
  *check({ grid, layout }) {
    if (!layout.profiles.includes('mfa') && !layout.profiles.includes('fave')) return;
    const parts = grid.tiers.map((tier) => SPEAKER_TIER.exec(tier.name.trim()));
    const present = new Set(parts.map((match) => match && `${match[1]} - ${match[2]}`));
    for (const [index, match] of parts.entries()) {
      if (!match) continue;
      const [, speaker, unit, plural] = match;
      const partner = `${speaker} - ${unit === 'word' ? 'phone' : 'word'}`;
      if (present.has(partner)) continue;
      yield atName(grid.tiers[index], `There is no tier ${mention(partner + plural)} to go with this one`);
    }
  },
});
