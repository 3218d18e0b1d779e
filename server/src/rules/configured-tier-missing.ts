import { mention } from '../textgrid/spelling';
import { defineRule } from './rule';

export const configuredTierMissing = defineRule({
  id: 'configured-tier-missing',
  severity: 'info',
  why: '`intona.json` gives a role to a tier that this grid does not have, so the checks and models that need the role may pass it by.',
  *check({ grid, config }) {
    for (const [role, name] of Object.entries(config.tiers ?? {})) {
      if (!name || grid.tiers.length === 0 || grid.tiers.some((tier) => tier.name.includes(name.trim())))
        continue;
      yield {
        span: grid.countSpan,
        message: `There is no tier ${mention(name)}, which intona.json names for ${role}`,
      };
    }
  },
});
