import { getOrAdd, lazy } from '../base/collections';
import type { Config } from '../base/config';
import { languageOf } from '../languages';
import type { GridData } from '../textgrid/grid';
import { holdsSpeech } from './breaks';
import { isCommonPause, mayBePause } from './labels';
import { languageEvidence } from './language-evidence';
import { detectProfiles } from './profiles';
import type { Layout, Roles, TierReading } from './speech';
import { CONTENT_TESTS, holdsTranscript, isMisnamed, isPlausible } from './tier-contents';
import { isDraftTier, type OwnedName, prosodicRankOf, readTierName, type Role } from './tier-names';
import { tierOwners } from './tier-speakers';
import { TierSample } from './tier-sample';

type Assignment = Partial<Record<Role | 'breakMarks', number>>;

/** Gives each tier its role: by the configuration, else as in the rest of the corpus, else by its name, else by what it holds. */
export function inferLayout(grid: GridData, config: Config): Layout {
  const finder = new RoleFinder(grid, config);
  finder.assignConfigured();
  finder.assignUsual();
  finder.assignNamed();
  finder.assignByContents();
  return new InferredLayout(grid, config, finder);
}

/**
 * A search needs the roles alone, so the rest is found when it is asked for. It is a class because V8 keeps an object
 * literal with getters, and so its whole grid, until a full collection.
 */
class InferredLayout implements Layout {
  readonly roles: Layout['roles'];
  readonly tiers: Layout['tiers'];
  readonly speakerTier: Layout['speakerTier'];
  readonly isPause: Layout['isPause'];
  private foundLanguage?: Layout['language'];
  private foundProfiles?: Layout['profiles'];

  constructor(
    private readonly grid: GridData,
    private readonly config: Config,
    private readonly finder: RoleFinder,
  ) {
    this.roles = finder.roles();
    this.tiers = finder.readings;
    this.speakerTier = finder.speakerTier;
    this.isPause = pauseTest(config, grid, this.roles);
  }

  get language(): Layout['language'] {
    return (this.foundLanguage ??= languageOf(languageEvidence(this.grid, this, this.config), this.config));
  }

  get profiles(): Layout['profiles'] {
    const { config, roles, finder } = this;
    return (this.foundProfiles ??= config.profiles ?? detectProfiles(roles, finder.sampleOf, this.language));
  }
}

/** `AP` is a breath among phones, and an accentual phrase elsewhere. */
function pauseTest(config: Config, grid: GridData, roles: readonly Roles[]): Layout['isPause'] {
  const stated = config.labels?.pause && new Set(config.labels.pause);
  const marksOn = (tier = -1): string[] => grid.tiers[tier]?.labels.filter(mayBePause) ?? [];
  // Among words, "dummy" is one, and so is "AP" over real phones.
  const wordMarks = ({ words, phones }: Roles): string[] =>
    marksOn(words).filter((label) => (phones === undefined ? !/[a-z]/.test(label) : !/\w/.test(label)));
  const inSpeech = lazy(() => new Set(roles.flatMap((own) => [...marksOn(own.phones), ...wordMarks(own)])));
  return (label) =>
    isCommonPause(label) ||
    (mayBePause(label) && inSpeech().has(label)) ||
    (stated?.has(label.trim()) ?? false);
}

class RoleFinder {
  readonly readings: TierReading[];
  private readonly bySpeaker = new Map<string, Assignment>();
  /** Tiers that have a role, or are to get none. */
  private readonly taken = new Set<number>();
  private readonly samples: TierSample[] = [];
  private readonly owners: OwnedName[];
  private readonly isPause: Layout['isPause'];

  constructor(
    private readonly grid: GridData,
    private readonly config: Config,
  ) {
    this.isPause = pauseTest(config, grid, []);
    this.owners = tierOwners(grid.tiers, this.sampleOf);
    this.readings = this.owners.map(({ speaker, rest }) => ({ speaker, name: rest }));
    grid.tiers.forEach(({ name }, tier) => isDraftTier(name) && this.taken.add(tier));
  }

  readonly sampleOf = (tier: number): TierSample =>
    (this.samples[tier] ??= new TierSample(this.grid.tiers[tier], this.isPause));

  get speakerTier(): number | undefined {
    return this.bySpeaker.get('')?.speaker;
  }

  /** A configured name also matches each speaker's `Ann - name`. */
  assignConfigured(): void {
    for (const [role, wanted] of Object.entries(this.config.tiers ?? {})) {
      this.grid.tiers.forEach(({ name }, tier) => {
        if (name.trim() === wanted?.trim() || this.owners[tier].rest === wanted)
          this.assign(role as Role, tier, 'stated');
      });
    }
  }

  assignUsual(): void {
    const { usualRoles } = this.config;
    for (const tier of usualRoles ? this.freeTiers() : []) {
      const { rest } = this.owners[tier];
      const role =
        usualRoles && Object.hasOwn(usualRoles, rest) ? (usualRoles[rest] as Role | 'none') : undefined;
      if (role === 'none') this.taken.add(tier);
      else if (role) this.assign(role, tier, readTierName(rest)?.role === role ? 'name' : 'corpus');
    }
  }

  assignNamed(): void {
    const named = this.freeTiers().flatMap((tier) => {
      const name = readTierName(this.owners[tier].rest);
      // Prosodic words and phrases win over lexical words and utterances. Beside `phones`, `segments` are chosen ones.
      const isVague = !name?.isCertain || /^seg/i.test(this.owners[tier].rest);
      return name ? { name, tier, order: isVague ? 2 : Number(name.prosodicRank === 0) } : [];
    });
    for (const { name, tier } of named.sort((a, b) => a.order - b.order)) {
      const { role, isCertain } = name;
      // A tier called `text` may hold words, so it waits for the contents.
      if (role === 'none') this.taken.add(tier);
      else if (role === 'transcript' || this.isNamedTranscript(tier) || this.isMisnamed(role, tier)) continue;
      else if (isCertain || isPlausible(role, this.sampleOf(tier))) this.assign(role, tier, 'name');
    }
  }

  /** Where speakers have tiers of their own, a tier without a speaker's name belongs to nobody. */
  assignByContents(): void {
    if (this.taken.size === this.grid.tiers.length) return;
    const speakers = new Set(this.owners.map(({ speaker }) => speaker));
    if (speakers.size > 1) speakers.delete('');
    for (const speaker of speakers) {
      const own = this.freeTiers().filter((tier) => this.owners[tier].speaker === speaker);
      const known = (role: Role): TierSample | undefined => {
        const tier = this.bySpeaker.get(speaker)?.[role];
        return tier === undefined ? undefined : this.sampleOf(tier);
      };
      // Chinese has no spaces to tell short phrases from words, so its tier with the smallest units is asked first.
      const fineness = (tier: number): number =>
        this.sampleOf(tier).isChinese ? this.grid.tiers[tier].labels.length : 0;
      own.sort((a, b) => fineness(b) - fineness(a));
      const transcripts = own.filter((tier) => this.isNamedTranscript(tier));
      for (const { role, kind, holds } of CONTENT_TESTS) {
        if (known(role)) continue;
        // A speaker's unnamed tier holds their turns.
        const asked =
          role === 'phrases' ? own.filter((tier) => speaker === '' && !transcripts.includes(tier)) : own;
        const found = asked.find((tier) => {
          const sample = this.sampleOf(tier);
          return (
            !this.taken.has(tier) && (kind ?? sample.tier.kind) === sample.tier.kind && holds(sample, known)
          );
        });
        if (found !== undefined) this.assign(role, found, 'contents');
      }
      if (known('phrases') || known('transcript')) continue;
      const free = own.filter((tier) => !this.taken.has(tier) && this.grid.tiers[tier].kind === 'interval');
      const words = known('words')?.tier.labels.length ?? Infinity;
      const named = free.find(
        (tier) => transcripts.includes(tier) && this.grid.tiers[tier].labels.length < words,
      );
      const transcript = named ?? free.find((tier) => holdsTranscript(this.sampleOf(tier), known));
      if (transcript !== undefined)
        this.assign('transcript', transcript, named === undefined ? 'contents' : 'name');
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

  private isMisnamed(role: Role, tier: number): boolean {
    return isMisnamed(role, this.grid.tiers[tier], () => this.sampleOf(tier));
  }

  private freeTiers(): number[] {
    return [...this.grid.tiers.keys()].filter((tier) => !this.taken.has(tier));
  }

  /** By a name such as `text`, by its speaker's name alone, or by a name for words over whole utterances. */
  private isNamedTranscript(tier: number): boolean {
    const { speaker, rest } = this.owners[tier];
    const { role, prosodicRank } = readTierName(rest) ?? {};
    // In ELAN and FLEx, a `phrase` is an utterance.
    if (role === 'phrases') return prosodicRank === 3 && this.grid.tiers[tier].speaker !== undefined;
    if (role === 'words') return this.isMisnamed(role, tier);
    return role === 'transcript' || (speaker !== '' && rest === '');
  }

  /** Does nothing if the speaker has a tier with this role, or `intona.json` says that none has it. */
  private assign(role: Role, tier: number, ground: TierReading['ground']): void {
    const { speaker, rest } = this.owners[tier];
    if ((this.config.tiers as Partial<Record<Role, string | null>> | undefined)?.[role] === null) return;
    // The models would take even shares for measured durations.
    if (this.grid.tiers[tier].hasEstimatedTimes && (role === 'phones' || role === 'syllables')) return;
    const assigned = getOrAdd(this.bySpeaker, speaker, (): Assignment => ({}));
    if (assigned[role] !== undefined) return;
    // Marks that are written on the text leave the tier free for its own role.
    if (role === 'breaks' && holdsSpeech(this.grid.tiers[tier], rest))
      return void (assigned.breakMarks ??= tier);
    const holdsUtterances =
      role === 'phrases' && readTierName(rest)?.role === role && prosodicRankOf(rest) === 0;
    // A second tier of utterances must not displace the one that is known.
    if (holdsUtterances && ground !== 'stated' && assigned.transcript !== undefined) return;
    assigned[role] = tier;
    this.taken.add(tier);
    this.readings[tier] = { speaker, name: rest, role: holdsUtterances ? 'transcript' : role, ground };
  }

  private complete(speaker: string, assigned: Assignment): Roles {
    const { phrases, syllables, characters, phones, breaks, tones, prominence, melody } = assigned;
    const words = assigned.words ?? characters;
    const phraseLevels = phrases === undefined ? [] : this.phraseLevels(speaker, phrases);
    return {
      speaker,
      phrases: phrases ?? assigned.transcript,
      words,
      syllables,
      characters,
      phones,
      breaks,
      breakMarks: assigned.breakMarks,
      tones,
      prominence,
      melody,
      phraseLevels,
    };
  }

  private phraseLevels(speaker: string, phrases: number): number[] {
    const names = this.owners.map(({ rest }) => readTierName(rest));
    const rankOf = (tier: number): number => names[tier]?.prosodicRank ?? 0;
    const isOwnPhrases = (tier: number): boolean =>
      names[tier]?.role === 'phrases' &&
      (tier === phrases || (names[tier].isCertain && this.owners[tier].speaker === speaker));
    const levels = [...names.keys()].filter(
      (tier) => isOwnPhrases(tier) && rankOf(tier) > 0 && this.grid.tiers[tier].kind === 'interval',
    );
    // A tier that is known only from the configuration or its contents is the smallest phrase.
    if (!isOwnPhrases(phrases)) levels.unshift(phrases);
    return levels.sort((a, b) => rankOf(a) - rankOf(b));
  }
}
