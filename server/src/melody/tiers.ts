import type { Config } from '../base/config';
import type { Roles } from '../prosody/speech';
import type { TierData } from '../textgrid/grid';

/**
 * A speaker's tier of melody codes. A tier that is only named "melody" may hold "rise" or "L+H*" instead, and
 * every label would then be a false alarm: so unless the configuration names it, its labels must look like codes.
 */
export function codeTier<Tier extends TierData>(
  tiers: readonly Tier[],
  roles: Roles,
  config: Config,
): Tier | undefined {
  const tier = roles.melody === undefined ? undefined : tiers[roles.melody];
  if (!tier || config.tiers?.melody !== undefined) return tier;
  const labels = tier.labels.filter((label) => label.trim() !== '');
  return labels.filter(looksLikeCode).length >= labels.length / 3 ? tier : undefined;
}

/** In coded speech no rise follows a rise, and no fall a fall. H, L and M alone are tones. */
function looksLikeCode(label: string): boolean {
  const letters = label.replace(/[^a-zA-Z=\s]/g, '');
  return !/[a-z]{2}|[A-Z]{2}|^[HLM\s]*$/.test(letters);
}
