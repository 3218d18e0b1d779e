/** The ways in which a slip of the hand turns one spelling into another. */
type Slip = 'case' | 'look-alike' | 'space' | 'doubling' | 'swap' | 'character';

export interface NearDuplicate {
  readonly count: number;
  readonly common: string;
  readonly commonCount: number;
}

/** A label used this often is taken to be meant. */
const ESTABLISHED_COUNT = 4;
const LEAST_COMMON_COUNT = 10;
const LEAST_RATIO = 10;
/** A symbol more or less is a slip at this ratio, even in a scheme that is rich in symbols. */
const STRAY_RATIO = 300;
/** On a closed-set tier, labels that are not established make up at most this share of the uses. */
const MOST_RARE_SHARE = 0.1;
/** Shorter codes are one character apart by design: "H*", "L*", "3", "3-". */
const SHORTEST_MISSPELT = 4;
/** Numbers count things, and these marks qualify a code: doubt, downstep, upstep, length. */
const MEANINGFUL = /[\d?!^:ː]/;

/** The one slip that separates two spellings, if there is one. */
export function slipBetween(typed: string, meant: string): Slip | undefined {
  if (typed === meant || Math.abs(typed.length - meant.length) > 1) return undefined;
  if (typed.toLowerCase() === meant.toLowerCase()) return 'case';
  if (typed.normalize() === meant.normalize()) return 'look-alike';

  let first = 0;
  while (typed[first] === meant[first]) first++;
  let [typedEnd, meantEnd] = [typed.length, meant.length];
  while (typedEnd > first && meantEnd > first && typed[typedEnd - 1] === meant[meantEnd - 1]) {
    typedEnd--;
    meantEnd--;
  }
  const [added, removed] = [typed.slice(first, typedEnd), meant.slice(first, meantEnd)];
  if (added.length === 2)
    return added === removed[1] + removed[0] && removed.length === 2 ? 'swap' : undefined;
  if (added.length > 1 || removed.length > 1) return undefined;

  const changed = added + removed;
  if (/^\s$/.test(changed)) return 'space';
  if (/[！-～]/.test(added) && added.normalize('NFKC') === removed) return 'look-alike';
  if (MEANINGFUL.test(changed)) return undefined;
  if (changed === typed[first - 1]) return 'doubling';
  return Math.max(typed.length, meant.length) >= SHORTEST_MISSPELT ? 'character' : undefined;
}

/**
 * Rare labels that are one slip from a common one, on a tier with a closed set of labels. A kind of slip counts
 * only if it tells no two established labels apart: letter case is meaning in SAMPA, and doubling in "i", "ii".
 */
export function findNearDuplicates(counts: ReadonlyMap<string, number>): Map<string, NearDuplicate> {
  const byUse = [...counts].sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || (a < b ? -1 : 1));
  const established = byUse.filter(([, count]) => count >= ESTABLISHED_COUNT);
  const rare = byUse.slice(established.length);
  const uses = (entries: [string, number][]): number =>
    entries.reduce((total, [, count]) => total + count, 0);
  const found = new Map<string, NearDuplicate>();
  if (rare.length === 0 || uses(rare) > MOST_RARE_SHARE * uses(byUse)) return found;

  const contrasts = contrastsAmong(established.map(([label]) => label));
  for (const [label, count] of rare) {
    const match = established.find(([common, commonCount]) => {
      if (commonCount < Math.max(LEAST_COMMON_COUNT, LEAST_RATIO * count)) return false;
      const slip = slipBetween(label, common);
      const contrast = slip && contrastOf(slip, label, common);
      const isStraySymbol = contrast === 'character of symbols' && commonCount >= STRAY_RATIO * count;
      return contrast !== undefined && (isStraySymbol || !contrasts.has(contrast));
    });
    if (match) found.set(label, { count, common: match[0], commonCount: match[1] });
  }
  return found;
}

function contrastsAmong(labels: readonly string[]): Set<string> {
  const contrasts = new Set<string>();
  for (const [index, label] of labels.entries()) {
    for (const other of labels.slice(0, index)) {
      const slip = slipBetween(label, other);
      if (slip) contrasts.add(contrastOf(slip, label, other));
    }
  }
  return contrasts;
}

/** Slips in letters and slips in symbols are judged apart: "L+H*" beside "L*+H" says nothing of a misspelt word. */
function contrastOf(slip: Slip, one: string, other: string): string {
  const lettersOf = (label: string): string => label.replace(/\P{L}/gu, '');
  return lettersOf(one) === lettersOf(other) ? `${slip} of symbols` : slip;
}
