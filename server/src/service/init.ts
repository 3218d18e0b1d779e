import { join, sep } from 'node:path';
import { getOrAdd, tally } from '../base/collections';
import type { Config, Profile } from '../base/config';
import type { Work } from '../base/work';
import type { Annotation } from '../corpus/annotation';
import { CONFIG_FILE } from '../corpus/config-file';
import type { Corpus } from '../corpus/corpus';
import { Inventory, summariseGrid } from '../corpus/inventory';
import { withoutSpeaker } from '../corpus/tier-names';
import { mayBePause } from '../prosody/labels';
import { isProminentLabel } from '../prosody/prominence';
import type { Role } from '../prosody/tier-names';
import { scanGrids } from './editing/scan';

interface InferredConfig {
  /** The text of an intona.json. */
  readonly text: string;
  readonly gridCount: number;
  /** What was left out, and why. */
  readonly notes: readonly string[];
}

/** Profiles in intona.json take the place of detection in every grid, so nearly all must agree. */
const LEAST_PROFILE_SHARE = 0.9;
const MOST_ALLOWED_LABELS = 300;
const CLOSED_SET_ROLES: readonly (Role | undefined)[] = ['phones', 'breaks', 'tones', 'prominence'];

/** What Intona infers of the grids in a folder, on top of the settings that apply to them now. */
export async function inferConfig(
  corpus: Corpus,
  folder: string,
  options: { withAllowedLabels?: boolean },
  work: Work,
): Promise<InferredConfig> {
  const current = corpus.config(join(folder, CONFIG_FILE));
  const paths = corpus.files.grid.filter((path) => path.startsWith(join(folder, sep)));
  const census = new Census();
  const unread = await scanGrids(corpus, paths, work.cancellation, (annotation) => {
    census.add(annotation);
    work.progress('Reading grids', census.inventory.gridCount, paths.length);
    return undefined;
  });
  const notes = unread.map((path) => `${corpus.nameOf(path)} could not be read.`);
  const profiles = census.commonProfiles();
  if (!profiles)
    notes.push('The grids follow different profiles, so each will go on being detected by itself.');

  const config: Config = {
    ...current,
    tiers: { ...census.tierNames(), ...current.tiers },
    labels: {
      pause: [...census.pauses].sort(),
      prominent: census.prominent.size > 0 ? [...census.prominent].sort() : undefined,
      allowed: options.withAllowedLabels ? census.closedSets() : undefined,
      ...current.labels,
    },
    profiles: current.profiles ?? (profiles?.length ? profiles : undefined),
    rules: current.rules ?? {},
  };
  return { text: `${JSON.stringify(config, undefined, 2)}\n`, gridCount: census.inventory.gridCount, notes };
}

class Census {
  readonly inventory = new Inventory();
  readonly pauses = new Set<string>();
  readonly prominent = new Set<string>();
  /** For each tier name, its role in each tier that has it. */
  private readonly rolesByName = new Map<string, (Role | undefined)[]>();
  private readonly profileLists: string[] = [];

  add({ path, grid, layout, config }: Annotation): void {
    this.inventory.set(path, summariseGrid(grid));
    this.profileLists.push(layout.profiles.toSorted().join(' '));
    for (const tier of grid.tiers) {
      const role = layout.tiers[tier.index].role;
      const name = structuredClone(withoutSpeaker(tier.name));
      getOrAdd(this.rolesByName, name, () => []).push(role);
      const holdsSpeech = role === 'phones' || role === 'syllables' || role === 'words';
      for (const label of tier.labels) {
        if (holdsSpeech && layout.isPause(label) && label.trim() !== '' && !mayBePause(label))
          this.pauses.add(label.trim());
        if (role === 'prominence' && isProminentLabel(label, config)) this.prominent.add(label.trim());
      }
    }
  }

  /** For each role, the commonest name among those that always have that role. */
  tierNames(): Config['tiers'] {
    const names: Partial<Record<Role, string>> = {};
    for (const [name, roles] of [...this.rolesByName].sort(([, a], [, b]) => b.length - a.length)) {
      const [role] = roles;
      if (role && roles.every((each) => each === role)) names[role] ??= name;
    }
    return names;
  }

  commonProfiles(): Profile[] | undefined {
    const least = LEAST_PROFILE_SHARE * this.profileLists.length;
    const common = [...tally(this.profileLists)].find(([, grids]) => grids >= least)?.[0];
    return common?.split(' ').filter((name): name is Profile => name !== '');
  }

  /** The labels of phone, break, tone and prominence tiers, but for likely typos. */
  closedSets(): Record<string, string[]> {
    const sets = [...this.rolesByName].flatMap(([name, [role]]) => {
      const typos = this.inventory.nearDuplicates(name);
      const used = [...this.inventory.labelCounts(name).keys()].filter((label) => !typos.has(label));
      const labels = [...new Set(used.map((label) => label.trim()).filter(Boolean))].sort();
      const isClosed =
        CLOSED_SET_ROLES.includes(role) && labels.length > 0 && labels.length <= MOST_ALLOWED_LABELS;
      return isClosed ? [[name, labels] as const] : [];
    });
    return Object.fromEntries(sets);
  }
}
