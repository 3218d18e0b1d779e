import { getOrAdd } from '../../base/collections';
import type { Config } from '../../base/config';
import type { Annotation } from '../../corpus/annotation';
import { stemOf } from '../../corpus/file-kinds';
import { spanOf, spansIn, type SpanUnit, type Stretch } from '../../melody/units';
import { inferLayout } from '../../prosody/layout';
import { memoise } from '../../prosody/memo';
import type { Layout, Speech } from '../../prosody/speech';
import { buildSpeeches } from '../../prosody/structure';
import { splitSpeaker } from '../../prosody/tier-names';
import { splitByTurns, wholeTiers } from '../../prosody/turns';
import type { GridData, TierData } from '../../textgrid/grid';
import { timesAt } from '../../textgrid/items';
import { nameTest, type TextTest, type TextValue } from './text-value';
import { type Track, trackOf } from './track';

const ROLES = [
  'phrases',
  'words',
  'syllables',
  'characters',
  'phones',
  'breaks',
  'tones',
  'prominence',
  'melody',
] as const;
type Role = (typeof ROLES)[number];

/** How a query names tiers. */
interface TierChoice {
  readonly hasName: TextTest;
  /** For the files that have no tier of that name. */
  readonly role?: Role;
  /** Likewise: the whole file, or a span such as `last:accents..phrase`. */
  readonly unit?: 'file' | SpanUnit;
}

export function tierChoice(value: TextValue): TierChoice {
  const hasName = nameTest(value);
  const role = value.regex
    ? undefined
    : ROLES.find((each) => hasName(each) || hasName(each.replace(/s$/, '')));
  const unit = value.regex ? undefined : value.text === 'file' ? 'file' : spanOf(value.text);
  return { hasName, role, unit };
}

/** One copy of each short label serves the whole corpus. A slice would keep its file's text alive. */
const shared = memoise((label) => (label.length > 12 ? structuredClone(label) : label));

/** A grid's times and labels without its text: small enough to keep for every file of a corpus. */
export class Searchable {
  readonly path: string;
  readonly tracks: readonly Track[];
  readonly itemCount: number;
  /** Why the items may not be all that the file was meant to hold. */
  readonly fault?: string;
  /** It follows from the other files too, so it may change while the grid does not. */
  defaultSpeaker = '';
  private readonly grid: GridData;
  private readonly config: Config;
  private allLabels?: string;
  private inferredLayout?: Layout;
  private derived?: Record<'phrases' | 'syllables', readonly Track[]>;
  private unitTracks?: Map<string, Track[]>;
  private pauseMarks?: Map<Track, readonly boolean[]>;
  private turnSpeakers?: Map<Track, string[]>;

  constructor(annotation: Annotation, passage?: string) {
    const { path, config, grid } = annotation;
    const joined = annotation.join(passage);
    const tiers = (joined ?? grid).tiers.map(
      ({ kind, name, speaker, start, end, starts, ends, labels }: TierData, tier) => {
        const times = Array.prototype.slice.call(starts) as number[];
        const endTimes = kind === 'point' ? times : (Array.prototype.slice.call(ends) as number[]);
        return {
          kind,
          name: shared(name),
          speaker: speaker && shared(speaker),
          start,
          end,
          starts: times,
          ends: endTimes,
          labels: labels.map(shared),
          tier,
          joinedFrom: tier < grid.tiers.length ? undefined : annotation.format.companion?.terms.text,
        };
      },
    );
    this.path = path;
    this.config = config;
    this.grid = { start: grid.start, end: grid.end, tiers };
    this.tracks = tiers.map(inTimeOrder);
    this.itemCount = tiers.reduce((count, { labels }) => count + labels.length, 0);
    const misfit =
      passage !== undefined && !joined
        ? `its ${annotation.format.companion?.terms.passage} does not fit its tiers`
        : undefined;
    this.fault = structuredClone(annotation.fault?.message) ?? misfit;
  }

  get layout(): Layout {
    return (this.inferredLayout ??= inferLayout(this.grid, this.config));
  }

  /** Spends a little now, so that every later search is quicker. */
  prepare(): void {
    void this.layout;
    this.allLabels ??= this.tracks
      .map(({ labels }) => labels.join('\n'))
      .join('\n')
      .normalize();
  }

  /** False only if no label of the grid's own tiers holds this normalised text. */
  mayHold(text: string): boolean {
    return this.allLabels?.includes(text) ?? true;
  }

  /** By name, with or without a speaker's before it; failing that, by role. */
  tracksOf({ hasName, role, unit }: TierChoice): readonly Track[] {
    const named = this.tracks.filter(({ name }) => hasName(name) || hasName(splitSpeaker(name).rest));
    if (named.length === 0 && unit)
      return getOrAdd((this.unitTracks ??= new Map<string, Track[]>()), JSON.stringify(unit), () =>
        this.cutInto(unit),
      );
    if (named.length > 0 || !role) return named;
    const playing = this.layout.roles.flatMap((roles) => this.tracks[roles[role] ?? -1] ?? []);
    if (playing.length > 0 || (role !== 'phrases' && role !== 'syllables')) return playing;
    const { grid, config } = this;
    this.derived ??= deriveTracks(buildSpeeches(grid, inferLayout(grid, config), config), grid);
    return this.derived[role];
  }

  private cutInto(unit: 'file' | SpanUnit): Track[] {
    const { start, end } = this.grid;
    if (unit === 'file') return [trackOf('file', this.grid, [{ start, end, label: stemOf(this.path) }])];
    const tracksNamed = (text: string): readonly Track[] => this.tracksOf(tierChoice({ text }));
    const spoken = (track: Track): Stretch[] =>
      track.labels.flatMap((label, at) =>
        this.pausesOf(track)[at] ? [] : { ...timesAt(track, at), label: label.trim() },
      );
    return tracksNamed(unit.container.replace(/^tier:/, '')).flatMap((container) =>
      this.alongside(container, tracksNamed(unit.tier)).map((items) => {
        const owner = this.ownerOf(container) || this.ownerOf(items);
        return trackOf(
          owner ? `${owner} - span` : 'span',
          this.grid,
          spansIn(spoken(container), spoken(items), unit),
        );
      }),
    );
  }

  /** The speaker who has a track to themselves, or empty. */
  ownerOf(track: Track): string {
    if (track.tier === undefined) return splitSpeaker(track.name).speaker;
    return this.layout.tiers[track.tier].speaker;
  }

  /** Those of some tracks that can be the context of another: all but other speakers'. */
  alongside(track: Track, others: readonly Track[]): readonly Track[] {
    const owner = others.length > 0 ? this.ownerOf(track) : '';
    return owner === '' ? others : others.filter((other) => [owner, ''].includes(this.ownerOf(other)));
  }

  /** Whether each item of a track is a pause. */
  pausesOf(track: Track): readonly boolean[] {
    return getOrAdd((this.pauseMarks ??= new Map<Track, readonly boolean[]>()), track, () =>
      track.labels.map(this.layout.isPause),
    );
  }

  /** Who speaks each item of a track: by the tier's name, else by the speaker tier, else by the file. */
  speakersOf(track: Track): (at: number) => string {
    const owner = this.ownerOf(track);
    const { speakerTier, isPause } = this.layout;
    const usual = owner || this.defaultSpeaker;
    const { tier, items } = track;
    if (owner || speakerTier === undefined || tier === undefined) return () => usual;
    const speakers = getOrAdd((this.turnSpeakers ??= new Map<Track, string[]>()), track, () => {
      const byItem = new Array<string>(track.labels.length).fill(usual);
      for (const [speaker, intervalsOf] of splitByTurns(wholeTiers(this.grid), speakerTier, isPause))
        for (const { item } of intervalsOf(tier)) byItem[item] = speaker;
      return byItem;
    });
    return (at) => speakers[items?.[at] ?? at];
  }
}

function inTimeOrder(track: Track): Track {
  const { starts, ends, labels } = track;
  if (labels.every((_, item) => item === 0 || starts[item] >= starts[item - 1])) return track;
  const timeOf = (item: number): number => (Number.isNaN(starts[item]) ? Number.MAX_VALUE : starts[item]);
  const items = [...labels.keys()].sort((a, b) => timeOf(a) - timeOf(b));
  const reordered = <T>(values: ArrayLike<T>): T[] => items.map((item) => values[item]);
  return { ...track, items, starts: reordered(starts), ends: reordered(ends), labels: reordered(labels) };
}

function deriveTracks(speeches: readonly Speech[], grid: GridData): Record<'phrases' | 'syllables', Track[]> {
  const derive = (
    role: string,
    unitsOf: (speech: Speech) => readonly { start: number; end: number; text: string }[],
  ): Track[] =>
    speeches.flatMap((speech) => {
      const units = unitsOf(speech);
      if (units.length === 0) return [];
      const name = speech.speaker ? `${speech.speaker} - ${role}` : role;
      return trackOf(
        name,
        grid,
        units.map(({ start, end, text }) => ({ start, end, label: text })),
      );
    });
  return {
    phrases: derive('phrases', (speech) => speech.phrases),
    syllables: derive('syllables', ({ syllables, phones }) =>
      syllables.map((syllable) => {
        const own = phones.slice(syllable.phones.from, syllable.phones.to).map(({ label }) => label.trim());
        return { ...syllable, text: own.join(' ') || syllable.text };
      }),
    ),
  };
}
