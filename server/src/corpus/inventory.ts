import { getOrAdd } from '../base/collections';
import { sum } from '../base/numbers';
import type { GridData, TierData } from '../textgrid/grid';
import { findNearDuplicates, type NearDuplicate } from './near-duplicates';
import { findDepartures, tierKey, withoutSpeaker, type NameDepartures, type UsualName } from './tier-names';

/** What the inventory needs to know of a grid. Plain data, so that it can come from a worker. */
export interface GridSummary {
  readonly tiers: readonly TierSummary[];
}

interface TierSummary {
  readonly name: string;
  /** Each label once, with its uses. Both lists are empty for a tier of running text. */
  readonly labels: readonly string[];
  readonly counts: readonly number[];
}

/** A tier with more labels than this is not a closed set. Mandarin's initials and toned finals are about 250. */
const MOST_LABELS = 500;
const CONVENTION = { leastUses: 8, leastShare: 0.01, sureUses: 50 };
const LONGEST_CODE = 40;
/** Ids and counts are stored in 16 bits. Labels past this many, over all tiers, go uncounted. */
const MOST_ENTRIES = 0xffff;

export function summariseGrid(grid: GridData): GridSummary {
  return { tiers: grid.tiers.map(summariseTier) };
}

function summariseTier({ name, labels }: TierData): TierSummary {
  const uses = new Map<string, number>();
  for (const label of labels) {
    if (label === '') continue;
    uses.set(label, (uses.get(label) ?? 0) + 1);
    if (label.length > LONGEST_CODE || uses.size > MOST_LABELS) return { name, labels: [], counts: [] };
  }
  return { name, labels: [...uses.keys()], counts: [...uses.values()] };
}

interface Vocabulary {
  readonly entries: Map<string, Entry>;
  /** Once a tier has outgrown a closed set, its labels are no longer counted. */
  isOpen: boolean;
  nearDuplicates?: Map<string, NearDuplicate>;
}

interface Entry {
  readonly id: number;
  readonly label: string;
  readonly vocabulary: Vocabulary;
  count: number;
}

/** The tier names that some grids share. */
interface Scheme {
  readonly key: string;
  readonly names: readonly string[];
  grids: number;
}

/** The tier names and closed label sets of a whole corpus, in a few hundred bytes a grid. */
export class Inventory {
  /** `uses` alternates entry ids and counts. */
  private readonly grids = new Map<string, { scheme: Scheme; uses: Uint16Array }>();
  private readonly schemes = new Map<string, Scheme>();
  private readonly vocabularies = new Map<string, Vocabulary>();
  private readonly vocabularyByName = new Map<string, Vocabulary>();
  private readonly entries: Entry[] = [];
  private readonly freeIds: number[] = [];
  private usualNames?: UsualName[];

  get gridCount(): number {
    return this.grids.size;
  }

  set(path: string, summary: GridSummary): void {
    this.delete(path);
    const uses: number[] = [];
    for (const { name, labels, counts } of summary.tiers) {
      const vocabulary = this.vocabularyOf(name);
      for (let index = 0; index < labels.length && !vocabulary.isOpen; index++) {
        const entry = vocabulary.entries.get(labels[index]) ?? this.addEntry(vocabulary, labels[index]);
        if (!entry) continue;
        const count = Math.min(counts[index], MOST_ENTRIES);
        entry.count += count;
        uses.push(entry.id, count);
      }
      vocabulary.nearDuplicates = undefined;
    }
    const scheme = this.schemeOf(summary);
    scheme.grids++;
    this.grids.set(path, { scheme, uses: new Uint16Array(uses) });
    this.usualNames = undefined;
  }

  delete(path: string): void {
    const grid = this.grids.get(path);
    if (!grid) return;
    for (let index = 0; index < grid.uses.length; index += 2) {
      const entry = this.entries[grid.uses[index]];
      entry.count -= grid.uses[index + 1];
      entry.vocabulary.nearDuplicates = undefined;
      if (entry.count > 0) continue;
      entry.vocabulary.entries.delete(entry.label);
      this.freeIds.push(entry.id);
    }
    if (--grid.scheme.grids === 0) this.schemes.delete(grid.scheme.key);
    this.grids.delete(path);
    this.usualNames = undefined;
  }

  /** The only grids on which a corpus-wide rule can fire. */
  outliers(): string[] {
    const oddIds = new Set<number>();
    for (const vocabulary of this.vocabularies.values()) {
      const found = nearDuplicatesIn(vocabulary);
      for (const entry of vocabulary.entries.values()) if (found.has(entry.label)) oddIds.add(entry.id);
    }
    const oddSchemes = new Set(
      [...this.schemes.values()].filter((scheme) => {
        const { variants, missing } = this.departures(scheme.names);
        return variants.length + missing.length > 0;
      }),
    );
    const paths: string[] = [];
    for (const [path, { scheme, uses }] of this.grids) {
      const hasOddLabel = oddIds.size > 0 && uses.some((id, index) => index % 2 === 0 && oddIds.has(id));
      if (hasOddLabel || oddSchemes.has(scheme)) paths.push(path);
    }
    return paths;
  }

  /** How often each label is used on tiers of this name; empty where they are not a closed set. */
  labelCounts(tierName: string): Map<string, number> {
    const vocabulary = this.vocabularies.get(tierKey(tierName));
    return vocabulary ? countsIn(vocabulary) : new Map();
  }

  /** Whether the corpus uses a label so regularly that it is meant, whatever the tier's scheme says. */
  isConvention(tierName = '', label?: string): boolean {
    const entries = label === undefined ? undefined : this.vocabularies.get(tierKey(tierName))?.entries;
    const count = entries?.get(label ?? '')?.count ?? 0;
    if (!entries || count < CONVENTION.leastUses) return false;
    return (
      count >= CONVENTION.sureUses ||
      count >= CONVENTION.leastShare * sum([...entries.values()].map((entry) => entry.count))
    );
  }

  nearDuplicates(tierName: string): ReadonlyMap<string, NearDuplicate> {
    const vocabulary = this.vocabularies.get(tierKey(tierName));
    return vocabulary ? nearDuplicatesIn(vocabulary) : new Map();
  }

  departures(tierNames: readonly string[]): NameDepartures {
    this.usualNames ??= [...this.tierNameCounts()]
      .filter(([, grids]) => grids >= 2 && grids * 2 >= this.gridCount)
      .map(([name, grids]) => ({ name, grids }));
    return findDepartures([...new Set(tierNames.map(withoutSpeaker))], this.usualNames, this.gridCount);
  }

  /** How many grids have each tier name, without its speaker. */
  tierNameCounts(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const { names, grids } of this.schemes.values()) {
      for (const name of names) counts.set(name, (counts.get(name) ?? 0) + grids);
    }
    return counts;
  }

  private vocabularyOf(tierName: string): Vocabulary {
    let vocabulary = this.vocabularyByName.get(tierName);
    if (!vocabulary) {
      const name = detached(tierName);
      vocabulary = getOrAdd(this.vocabularies, tierKey(name), () => ({ entries: new Map(), isOpen: false }));
      this.vocabularyByName.set(name, vocabulary);
    }
    return vocabulary;
  }

  private addEntry(vocabulary: Vocabulary, label: string): Entry | undefined {
    vocabulary.isOpen = vocabulary.entries.size >= MOST_LABELS;
    const id = this.freeIds.at(-1) ?? this.entries.length;
    if (vocabulary.isOpen || id > MOST_ENTRIES) return undefined;
    this.freeIds.pop();
    const entry = { id, label: detached(label), vocabulary, count: 0 };
    this.entries[id] = entry;
    vocabulary.entries.set(entry.label, entry);
    return entry;
  }

  private schemeOf({ tiers }: GridSummary): Scheme {
    const key = JSON.stringify(tiers.map((tier) => tier.name));
    return getOrAdd(this.schemes, key, () => ({
      key,
      names: [...new Set(tiers.map((tier) => withoutSpeaker(detached(tier.name))))],
      grids: 0,
    }));
  }
}

function countsIn({ entries, isOpen }: Vocabulary): Map<string, number> {
  return new Map(isOpen ? [] : Array.from(entries.values(), ({ label, count }) => [label, count]));
}

function nearDuplicatesIn(vocabulary: Vocabulary): Map<string, NearDuplicate> {
  return (vocabulary.nearDuplicates ??= findNearDuplicates(countsIn(vocabulary)));
}

/** A copy: V8 keeps a whole file's text alive for as long as a slice of it is held. */
function detached(text: string): string {
  return structuredClone(text);
}
