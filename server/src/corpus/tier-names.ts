import { memoise } from '../prosody/memo';
import { readTierName, splitSpeaker } from '../prosody/tier-names';
import { slipBetween } from './near-duplicates';

/** How a grid's tier names depart from those that most grids of the corpus have. */
export interface NameDepartures {
  readonly variants: readonly { readonly name: string; readonly usual: UsualName }[];
  readonly missing: readonly UsualName[];
}

export interface UsualName {
  readonly name: string;
  readonly grids: number;
}

/** A tier is missed only where nearly every grid of a sizeable corpus has it. */
const EXPECTED_SHARE = 0.95;
const SHORTEST_MISSPELT = 5;

/** "Ann - words" and "Bob - words" are the same tier of two speakers. */
export const withoutSpeaker = memoise((tierName) => {
  const { rest } = splitSpeaker(tierName.trim());
  return tierName.includes('@') || readTierName(rest)?.isCertain ? rest : tierName.trim();
});

/** Tiers with one key draw on one set of labels, throughout the corpus. */
export function tierKey(tierName: string): string {
  return withoutSpeaker(tierName).toLowerCase();
}

export function findDepartures(
  names: readonly string[],
  usualNames: readonly UsualName[],
  gridCount: number,
): NameDepartures {
  const unusual = names.filter((name) => !usualNames.some((usual) => usual.name === name));
  const absent = usualNames.filter((usual) => !names.includes(usual.name));
  const variants = absent.flatMap((usual) =>
    unusual.filter((name) => isVariant(name, usual.name)).map((name) => ({ name, usual })),
  );
  const missing = absent.filter((usual) => !variants.some((variant) => variant.usual === usual));
  // A grid that lacks half of the usual tiers follows another scheme.
  if (missing.length * 2 >= usualNames.length) return { variants: [], missing: [] };
  return { variants, missing: missing.filter((usual) => usual.grids >= EXPECTED_SHARE * gridCount) };
}

function isVariant(name: string, usual: string): boolean {
  const [stem, usualStem] = [name, usual].map((text) => text.toLowerCase().replace(/[\s_.-]|s$/g, ''));
  if (stem === usualStem) return true;
  // A last letter tells speakers apart: "speaker A", "Maria" and "Marie".
  if (stem.slice(0, -1) === usualStem.slice(0, -1)) return false;
  return usual.length >= SHORTEST_MISSPELT && slipBetween(stem, usualStem) !== undefined;
}
