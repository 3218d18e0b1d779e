import type { Annotation } from '../../corpus/annotation';

/** Each role with the name of the tier that plays it. */
export function describeRoles({ layout, grid }: Annotation): { role: string; tier: string }[] {
  const pairs = [
    ...layout.roles.flatMap((roles) => Object.entries(roles)),
    ['speaker', layout.speakerTier] as const,
  ];
  return pairs.flatMap(([role, tier]) =>
    typeof tier === 'number' ? [{ role, tier: grid.tiers[tier].name }] : [],
  );
}
