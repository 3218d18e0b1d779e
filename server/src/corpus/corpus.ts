import { basename, isAbsolute, relative } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Config } from '../base/config';
import { messageOf, UserError } from '../base/errors';
import type { Take } from '../prosody/take';
import { decodeText, type Storing } from '../textgrid/encoding';
import type { Grid } from '../textgrid/grid';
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
import { PathKeys } from './path-keys';
import { Queries } from './queries';
import { Revisions } from './revisions';
import { decodeUnicode } from './source-text';
import { isRoot, rootAbove } from './roots';
import { Sounds } from './sounds';
import { Speakers } from './speakers';
import { speakerEvidence } from './speakers/evidence';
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
  getText: () => string;
  isMelody: boolean;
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
  readonly speakers: Speakers = new Speakers(speakerEvidence(this));
  readonly revisions = new Revisions();
  readonly queries = new Queries();
  /** A file's voices by speaker, which the analysis knows. Without them, a take is normalised by itself. */
  voicesOf: (path: string) => Entry['voices'] = () => undefined;
  onRescan: () => void = () => undefined;
  /** Called before sound is analysed or a model trained. It throws a UserError where that is not allowed. */
  beforeListening: () => void = () => undefined;

  private scan?: { listing: Listing; pairing: Pairing; broughtIn: ReadonlySet<string> };
  private languageConfigs?: ReadonlyMap<string, Config>;
  private readonly sounds: Sounds;
  private readonly open = new Map<string, OpenDocument>();
  private readonly parsed = new LRUCache<string, { stamp?: string; annotation: Annotation }>({
    maxSize: MAX_PARSED_LENGTH,
    sizeCalculation: ({ annotation }) => Math.min(MAX_PARSED_LENGTH, annotation.text.length + 2000),
  });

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

  get pairing(): Pairing {
    return this.scanned().pairing;
  }

  /** Call after files or an intona.json have been added, removed or renamed. */
  rescan(): void {
    this.scan = this.languageConfigs = undefined;
    this.configFiles.forget();
    this.companions.forget();
    this.speakers.forget();
    this.parsed.clear();
    this.onRescan();
    for (const path of this.open.keys()) this.setChangedOnDisk(path);
  }

  /** The one path that the corpus knows a file by, however this one is spelt. */
  keyOf(path: string): string {
    return this.queries.ask(pathKeysOf, this.files, this.workspace).keyOf(path);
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
    const [audio, pitch] = (['audio', 'pitch'] as const).map((kind) =>
      isAbsolute(path) ? this.pairing.find(path, kind) : undefined,
    );
    return {
      path,
      config: this.config(path),
      audioPath: audio?.path,
      audioBy: audio?.by,
      pitchPath: pitch?.path,
      pitchBy: pitch?.by,
      channelPitchPaths: isAbsolute(path) ? this.pairing.findChannelPitch(path) : undefined,
      passage: this.companions.passageOf(path)?.text,
      defaultSpeaker: this.speakers.of(path),
      voices: this.voicesOf(path),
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
    return rootAbove(this.roots, path);
  }

  contains(path: string): boolean {
    return isRoot(this.roots, path) || this.rootOf(path) !== undefined || this.scanned().broughtIn.has(path);
  }

  /** Whether a file is to be checked now: it is open, or a grid or melody file of the corpus that exists. */
  has(path: string): boolean {
    if (this.isOpen(path)) return true;
    const isText = kindOf(path) === 'grid' || kindOf(path) === 'melody' || this.files.grid.includes(path);
    return isText && this.contains(path) && this.workspace.stat(path) !== undefined;
  }

  /** The text in the editor if it is open, else the file on disk. Throws a UserError if that cannot be read. */
  annotation(path: string): Annotation {
    const document = this.open.get(path);
    if (!document) return this.onDisk(path);
    if (!document.annotation || document.isStale) {
      const stored = document.annotation?.file ?? this.storageOf(path);
      const text = document.getText();
      // A file that has just been opened or saved is not parsed twice.
      const isAsStored = stored.grid?.text === text && stored.grid.faults.length === 0;
      const file = {
        ...stored,
        grid: (isAsStored && stored.grid) || formatOf(path).read(text, stored.encoding),
      };
      this.parsed.delete(path);
      document.annotation = new Annotation(path, file, this.config(path), document.annotation);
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
    return this.open.get(path)?.getText() ?? decodeUnicode(this.workspace.read(path));
  }

  isOpen(path: string): boolean {
    return this.open.has(path);
  }

  /** Stands for an open document in all its versions, as the subject of a query. */
  documentOf(path: string): object | undefined {
    return this.open.get(path);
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
    this.open.set(path, Object.assign(this.open.get(path) ?? {}, { getText, isMelody, isStale: true }));
    this.revisions.touch(path);
  }

  setClosed(path: string): void {
    this.open.delete(path);
    this.revisions.touch(path);
  }

  /** Call when a file's bytes have changed: it may now be stored in another encoding. */
  setChangedOnDisk(path: string): void {
    const document = this.open.get(path);
    if (document) document.annotation = undefined;
    this.revisions.touch(path);
  }

  /** A file's sound, analysed first if it has to be. `more` is wanted beyond what the grid itself needs. */
  sound(annotation: Annotation, lane: Lane = 'urgent', more?: Partial<SoundNeeds>): Promise<Sound> {
    this.beforeListening();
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
    const { path } = annotation;
    return this.queries.ask(
      takesOf,
      annotation,
      this,
      sound,
      this.voicesOf(path),
      this.companions.passageOf(path)?.text,
    );
  }

  private storageOf(path: string): Storing & { readonly grid?: Grid } {
    return orElse<Storing>({ encoding: 'utf-8', hasBom: false }, () => this.onDisk(path).file);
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
    const pairing = new Pairing(workspace, listing, {
      config: (path) => this.declaredConfig(path),
      linked: (path) => orElse([], () => formatOf(path).linkedMedia?.(this.storedText(path)) ?? []),
      endOf: (path) =>
        orElse(NaN, () => Annotation.load(workspace, path, this.declaredConfig(path)).grid.end),
    });
    return (this.scan = { listing, pairing, broughtIn });
  }

  private storedText(path: string): string {
    return decodeText(this.workspace.read(path), this.declaredConfig(path).encoding).text;
  }

  private readConfig(path: string): ConfigFile {
    try {
      return parseConfig(decodeUnicode(this.workspace.read(path)));
    } catch (error) {
      const fault = { span: { start: 0, end: 0 }, message: `It cannot be read: ${messageOf(error)}` };
      return { text: '', config: NO_CONFIG, fault };
    }
  }
}

/** For a file that may be unreadable, which the check names. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function takesOf(
  annotation: Annotation,
  corpus: Corpus,
  sound: Sound,
  voices: Entry['voices'],
  passage?: string,
): Take[] {
  return buildTakes({ ...corpus.entry(annotation.path), voices, passage }, annotation, sound);
}

function pathKeysOf({ grid, audio, pitch, melody, text }: Listing, workspace: Workspace): PathKeys {
  return new PathKeys(workspace, [grid, audio, pitch, melody, text].flat());
}
