import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Config } from '../base/config';
import { messageOf, UserError } from '../base/errors';
import type { Take, Voice } from '../prosody/take';
import type { Storing } from '../textgrid/encoding';
import { formatOf } from '../formats';
import { Annotation } from './annotation';
import type { Cache } from './cache';
import { CONFIG_FILE, type ConfigFile, parseConfig } from './config-file';
import { Companions } from './companions';
import { discover, type Listing } from './discover';
import type { Entry } from './entry';
import { kindOf } from './file-kinds';
import { FilesAbove } from './files-above';
import type { Jobs, Lane, Store } from './jobs';
import { inferLanguages } from './languages';
import { Pairing } from './pairing';
import { decodeUtf8 } from './source-text';
import { Sounds } from './sounds';
import { buildTakes, type Sound, type SoundNeeds, soundNeeds } from './takes';
import type { Workspace } from './workspace';

export interface Host extends Store {
  readonly jobs: Jobs;
}

/** Characters of closed grids that stay parsed. */
const MAX_PARSED_LENGTH = 12_000_000;
const NO_CONFIG: Config = {};

interface OpenDocument {
  /** Read only when needed: a large document is not joined and parsed for every keystroke. */
  readonly getText: () => string;
  readonly isMelody: boolean;
  annotation?: Annotation;
  isStale: boolean;
}

/**
 * The files under some roots, with what an editor has not saved yet. A path is absolute; a document that is not on
 * disk goes by its URI. Files outside the roots can be read too.
 */
export class Corpus implements Host {
  readonly workspace: Workspace;
  readonly cache: Cache;
  readonly jobs: Jobs;
  readonly configFiles: FilesAbove<ConfigFile>;
  readonly companions: Companions;
  /** By path and then speaker. The survey fills it. */
  voices = new Map<string, ReadonlyMap<string, Voice>>();

  private scan?: { listing: Listing; pairing: Pairing; broughtIn: ReadonlySet<string> };
  private languageConfigs?: ReadonlyMap<string, Config>;
  private readonly sounds: Sounds;
  private readonly open = new Map<string, OpenDocument>();
  private readonly parsed = new LRUCache<string, { stamp?: string; annotation: Annotation }>({
    maxSize: MAX_PARSED_LENGTH,
    sizeCalculation: ({ annotation }) => Math.min(MAX_PARSED_LENGTH, annotation.text.length + 2000),
  });
  private readonly takesOf = new WeakMap<Annotation, { sound: Sound; entry: Entry; takes: Take[] }>();

  constructor(
    host: Host,
    public roots: readonly string[],
  ) {
    ({ workspace: this.workspace, cache: this.cache, jobs: this.jobs } = host);
    this.sounds = new Sounds(host.workspace, host.jobs);
    this.configFiles = new FilesAbove(host.workspace, CONFIG_FILE, (path) => this.readConfig(path));
    this.companions = new Companions(
      host.workspace,
      () => this.files,
      (path) => this.declaredConfig(path),
    );
  }

  /** Grids, recordings, F0 files and melody files, each sorted by path. */
  get files(): Listing {
    return this.scanned().listing;
  }

  /** Call after files or an intona.json have been added, removed or renamed. */
  rescan(): void {
    this.scan = this.languageConfigs = undefined;
    this.configFiles.forget();
    this.companions.forget();
    this.parsed.clear();
    for (const document of this.open.values()) document.annotation = undefined;
  }

  /** A file's settings and, for a grid of the corpus, the language that the corpus shows. */
  config(path: string): Config {
    if (kindOf(path) !== 'grid') return this.declaredConfig(path);
    this.languageConfigs ??= inferLanguages(this.workspace, this.files.grid, (own) =>
      this.declaredConfig(own),
    );
    return this.languageConfigs.get(path) ?? this.declaredConfig(path);
  }

  /** The nearest intona.json above a file. */
  private declaredConfig(path: string): Config {
    return this.configFiles.of(path)[0]?.config ?? NO_CONFIG;
  }

  /** Call before a file is changed: with a faulty intona.json, its encoding may be mistaken. */
  refuseFaultyConfig(path: string): void {
    const fault = this.configFiles.of(path).at(0)?.fault;
    if (fault) throw new UserError(`its intona.json has a fault. ${fault.message}`);
  }

  entry(path: string): Entry {
    const find = (kind: 'audio' | 'pitch'): string | undefined =>
      isAbsolute(path) ? this.scanned().pairing.find(path, kind) : undefined;
    return {
      path,
      config: this.config(path),
      audioPath: find('audio'),
      pitchPath: find('pitch'),
      channelPitchPaths: isAbsolute(path) ? this.scanned().pairing.findChannelPitch(path) : undefined,
      passage: this.companions.passageOf(path)?.text,
      defaultSpeaker: basename(dirname(path)),
      voices: this.voices.get(path),
    };
  }

  entries(): Entry[] {
    return this.files.grid.map((path) => this.entry(path));
  }

  /** A short name for people: the path from the root that holds it. */
  nameOf(path: string): string {
    const root = this.rootOf(path);
    return root ? relative(root, path) : basename(path);
  }

  /** The root folder that holds a file. */
  rootOf(path: string): string | undefined {
    return this.roots.find((root) => path.startsWith(root.endsWith(sep) ? root : root + sep));
  }

  contains(path: string): boolean {
    return this.roots.includes(path) || this.rootOf(path) !== undefined || this.scanned().broughtIn.has(path);
  }

  /** The text in the editor if it is open, else the file on disk. Throws a UserError if that cannot be read. */
  annotation(path: string): Annotation {
    const document = this.open.get(path);
    if (!document) return this.onDisk(path);
    if (!document.annotation || document.isStale) {
      const stored = document.annotation?.file ?? this.storageOf(path);
      const file = { ...stored, grid: formatOf(path).read(document.getText(), stored.encoding) };
      document.annotation = new Annotation(path, file, this.config(path));
      document.isStale = false;
    }
    return document.annotation;
  }

  /** The file on disk, even if an editor has changed it. */
  onDisk(path: string): Annotation {
    const stamp = this.workspace.stat(path)?.stamp;
    const known = this.parsed.get(path);
    if (known && known.stamp === stamp) return known.annotation;
    const annotation = Annotation.load(this.workspace, path, this.config(path));
    if (!this.open.has(path)) this.parsed.set(path, { stamp, annotation });
    return annotation;
  }

  /** The text of a UTF-8 file such as a `.melody` file, from the editor if it is open. */
  text(path: string): string {
    return this.open.get(path)?.getText() ?? decodeUtf8(this.workspace.read(path));
  }

  isOpen(path: string): boolean {
    return this.open.has(path);
  }

  /** An untitled document has no extension to tell. */
  isMelody(path: string): boolean {
    return this.open.get(path)?.isMelody ?? kindOf(path) === 'melody';
  }

  get openPaths(): string[] {
    return [...this.open.keys()];
  }

  /** Call when an editor opens or changes a document. */
  setOpen(path: string, getText: () => string, isMelody = kindOf(path) === 'melody'): void {
    this.parsed.delete(path);
    this.open.set(path, { getText, isMelody, annotation: this.open.get(path)?.annotation, isStale: true });
  }

  setClosed(path: string): void {
    this.open.delete(path);
  }

  /** Call when a file's bytes have changed: it may now be stored in another encoding. */
  setChangedOnDisk(path: string): void {
    const document = this.open.get(path);
    if (document) document.annotation = undefined;
  }

  /** A file's sound, analysed first if it has to be. `more` is wanted beyond what the grid itself needs. */
  sound(annotation: Annotation, lane: Lane = 'urgent', more?: Partial<SoundNeeds>): Promise<Sound> {
    return this.sounds.load(this.entry(annotation.path), { ...soundNeeds(annotation, true), ...more }, lane);
  }

  async takes(annotation: Annotation, lane?: Lane): Promise<Take[]> {
    return this.joined(annotation, await this.sound(annotation, lane));
  }

  /** For hovers, which never wait: undefined while the sound is not at hand. */
  readyTakes(annotation: Annotation): Take[] | undefined {
    const sound = this.sounds.peek(this.entry(annotation.path), soundNeeds(annotation, true));
    return sound && this.joined(annotation, sound);
  }

  private joined(annotation: Annotation, sound: Sound): Take[] {
    const entry = this.entry(annotation.path);
    const known = this.takesOf.get(annotation);
    if (
      known?.sound === sound &&
      known.entry.voices === entry.voices &&
      known.entry.passage === entry.passage
    )
      return known.takes;
    const takes = buildTakes(entry, annotation, sound);
    this.takesOf.set(annotation, { sound, entry, takes });
    return takes;
  }

  private storageOf(path: string): Storing {
    try {
      return this.onDisk(path).file;
    } catch {
      return { encoding: 'utf-8', hasBom: false };
    }
  }

  private scanned(): NonNullable<Corpus['scan']> {
    if (this.scan) return this.scan;
    const { workspace, companions } = this;
    const found = discover(workspace, this.roots, (path) => companions.has(path));
    // A companion cannot be checked without its grids, even if they were not named.
    const known = new Set(found.text.length > 0 ? found.grid : []);
    const broughtIn = new Set(
      found.text.flatMap((path) => companions.gridsNear(path)).filter((path) => !known.has(path)),
    );
    const listing = broughtIn.size > 0 ? { ...found, grid: [...found.grid, ...broughtIn].sort() } : found;
    return (this.scan = { listing, pairing: new Pairing(workspace, listing), broughtIn });
  }

  private readConfig(path: string): ConfigFile {
    try {
      return parseConfig(decodeUtf8(this.workspace.read(path)));
    } catch (error) {
      const fault = { span: { start: 0, end: 0 }, message: `It cannot be read: ${messageOf(error)}` };
      return { text: '', config: NO_CONFIG, fault };
    }
  }
}
