import { getOrAdd, lazy } from '../base/collections';
import type { Config } from '../base/config';
import { languageOf } from '../languages';
import type { GridData } from '../textgrid/grid';
import { isCommonPause } from './labels';
import { languageEvidence } from './language-evidence';
import { detectProfiles } from './profiles';
import type { Layout, Roles } from './speech';
import { CONTENT_TESTS, isPlausible } from './tier-contents';
import { isDraftTier, type NamedTier, readTierNames, type Role, splitSpeaker } from './tier-names';
import { TierSample } from './tier-sample';

type Assignment = Partial<Record<Role, number>>;

/** Gives each tier its role: by the configuration, else by its name, else by what it holds. */
export function inferLayout(grid: GridData, config: Config): Layout {
  const isPause = pauseTest(config);
  const finder = new RoleFinder(grid, isPause);
  finder.assignConfigured(config);
  finder.assignNamed();
  finder.assignByContents();
  const roles = finder.roles();
  // A search needs the roles alone, and these take most of the time.
  const language = lazy(() => languageOf(languageEvidence(grid, { roles, isPause }, config), config));
  const profiles = lazy(() => config.profiles ?? detectProfiles(roles, finder.sampleOf, language()));
  return {
    roles,
    speakerTier: finder.speakerTier,
    isPause,
    get language() {
      return language();
    },
    get profiles() {
      return profiles();
    },
  };
}

function pauseTest(config: Config): Layout['isPause'] {
  if (!config.labels?.pause) return isCommonPause;
  const pauses = new Set(config.labels.pause);
  return (label) => isCommonPause(label) || pauses.has(label.trim());
}

class RoleFinder {
  private readonly bySpeaker = new Map<string, Assignment>();
  private readonly taken = new Set<number>();
  private readonly configured = new Set<number>();
  private readonly samples: TierSample[] = [];
  private readonly names: (NamedTier | undefined)[];

  constructor(
    private readonly grid: GridData,
    private readonly isPause: Layout['isPause'],
  ) {
    this.names = readTierNames(grid.tiers);
    grid.tiers.forEach(({ name }, tier) => isDraftTier(name) && this.taken.add(tier));
  }

  readonly sampleOf = (tier: number): TierSample =>
    (this.samples[tier] ??= new TierSample(this.grid.tiers[tier], this.isPause));

  get speakerTier(): number | undefined {
    return this.bySpeaker.get('')?.speaker;
  }

  /** A configured name also matches each speaker's `Ann - name`. */
  assignConfigured(config: Config): void {
    for (const [role, wanted] of Object.entries(config.tiers ?? {})) {
      this.grid.tiers.forEach(({ name }, tier) => {
        const { speaker, rest } = splitSpeaker(name);
        if (name.trim() !== wanted?.trim() && rest !== wanted) return;
        this.assign(speaker, role as Role, tier);
        this.configured.add(tier);
      });
    }
  }

  assignNamed(): void {
    // Prosodic words and phrases go first: they win over lexical words and utterances.
    this.assignNames((name) => name.isCertain && name.prosodicRank > 0);
    this.assignNames((name, tier) => name.isCertain && (name.role !== 'tones' || this.holdsAccents(tier)));
    this.assignNames((name, tier) => !name.isCertain && isPlausible(name.role, this.sampleOf(tier)));
  }

  /** Where speakers have tiers of their own, a tier without a speaker's name belongs to nobody. */
  assignByContents(): void {
    if (this.taken.size === this.grid.tiers.length || this.namedSpeakers().length > 0) return;
    const assigned = getOrAdd(this.bySpeaker, '', (): Assignment => ({}));
    const known = (role: Role): TierSample | undefined => {
      const tier = assigned[role];
      return tier === undefined ? undefined : this.sampleOf(tier);
    };
    for (const { role, kind, holds } of CONTENT_TESTS) {
      if (assigned[role] !== undefined) continue;
      const { tiers } = this.grid;
      // Chinese has no spaces to tell short phrases from words, so its tier with the smallest units is asked first.
      const fineness = (tier: number): number =>
        this.sampleOf(tier).isChinese ? tiers[tier].labels.length : 0;
      const found = [...tiers.keys()]
        .filter((tier) => tiers[tier].kind === kind && !this.taken.has(tier))
        .sort((a, b) => fineness(b) - fineness(a))
        .find((tier) => holds(this.sampleOf(tier), known));
      if (found !== undefined) this.assign('', role, found);
    }
  }

  roles(): Roles[] {
    const shared = this.bySpeaker.get('') ?? {};
    const speakers = this.namedSpeakers();
    if (speakers.length === 0) return [this.complete('', shared)];
    // With one named speaker, tiers such as a plain `tones` can only be theirs.
    if (speakers.length === 1 && (shared.words ?? shared.phones) === undefined) {
      return [this.complete(speakers[0], { ...shared, ...this.bySpeaker.get(speakers[0]) })];
    }
    if ((shared.words ?? shared.syllables ?? shared.phones) !== undefined) speakers.unshift('');
    return speakers.map((speaker) => this.complete(speaker, this.bySpeaker.get(speaker) ?? {}));
  }

  private namedSpeakers(): string[] {
    return [...this.bySpeaker.keys()].filter((speaker) => speaker !== '');
  }

  private assignNames(accepts: (name: NamedTier, tier: number) => boolean): void {
    this.names.forEach((name, tier) => {
      if (name && !this.taken.has(tier) && accepts(name, tier)) this.assign(name.speaker, name.role, tier);
    });
  }

  private assign(speaker: string, role: Role, tier: number): void {
    const assigned = getOrAdd(this.bySpeaker, speaker, (): Assignment => ({}));
    if (assigned[role] !== undefined) return;
    assigned[role] = tier;
    this.taken.add(tier);
  }

  /** A tier called `tones` may hold lexical tones, and one called `accent` strong and weak syllables. */
  private holdsAccents(tier: number): boolean {
    const sample = this.sampleOf(tier);
    return (
      sample.share((label) => /[*%-]/.test(label)) > 0 ||
      (sample.labels.length === 0 && sample.tier.kind === 'point')
    );
  }

  private complete(speaker: string, assigned: Assignment): Roles {
    const { phrases, syllables, characters, phones, breaks, tones, prominence, melody } = assigned;
    const words = assigned.words ?? characters;
    const phraseLevels = phrases === undefined ? undefined : this.phraseLevels(speaker, phrases);
    return {
      speaker,
      phrases,
      words,
      syllables,
      characters,
      phones,
      breaks,
      tones,
      prominence,
      melody,
      phraseLevels,
    };
  }

  private phraseLevels(speaker: string, phrases: number): number[] {
    const rankOf = (tier: number): number => this.names[tier]?.prosodicRank ?? 0;
    const isOwnPhrases = (tier: number): boolean => {
      const name = this.names[tier];
      return name?.role === 'phrases' && (tier === phrases || (name.isCertain && name.speaker === speaker));
    };
    const levels = [...this.names.keys()].filter((tier) => isOwnPhrases(tier) && rankOf(tier) > 0);
    // A tier that is known only from the configuration or its contents is the smallest phrase, or else a transcript.
    const isTranscript = !this.configured.has(phrases) && this.sampleOf(phrases).items.length < 2;
    if (!isOwnPhrases(phrases) && !isTranscript) levels.unshift(phrases);
    return levels.sort((a, b) => rankOf(a) - rankOf(b));
  }
}
