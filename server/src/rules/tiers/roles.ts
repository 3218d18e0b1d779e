import type { Layout } from '../../prosody/speech';
import type { Tier } from '../../textgrid/grid';

export const ROLES = [
  'syllables',
  'words',
  'characters',
  'phrases',
  'phones',
  'breaks',
  'tones',
  'prominence',
  'melody',
] as const;

export type TierRole = (typeof ROLES)[number] | 'speaker';

/** What a tier is taken to hold, for any speaker. */
export function roleOf(layout: Layout, tier: Tier): TierRole | undefined {
  if (layout.speakerTier === tier.index) return 'speaker';
  for (const roles of layout.roles) {
    for (const role of ROLES) if (roles[role] === tier.index) return role;
  }
  return undefined;
}
