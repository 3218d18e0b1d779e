import { basename, dirname, join } from 'node:path';
import { getOrAdd, groupBy } from '../../base/collections';
import type { Config } from '../../base/config';
import { messageOf } from '../../base/errors';
import { decodeText } from '../../textgrid/encoding';
import { refuseIfTooLarge } from '../../textgrid/file';
import type { Listing } from '../discover';
import { isPhoneFile, isPlainText, stemOf } from '../file-kinds';
import { itemsOrNone, type Workspace } from '../workspace';
import { ProsodyText, type SentenceEntry } from './prosody-text';

const PROSODY_FOLDER = /prosod|韵律/i;
const LABEL_FOLDER = /prosod|韵律|label|text|txt|trans|文本|标注/i;
/** 10,000 sentences take 1.5 MB. */
const MAX_TEXT_BYTES = 64 * 2 ** 20;

export interface Delivered {
  readonly source: ProsodyText;
  readonly entry: SentenceEntry;
}

/** Which prosody texts go with which `.interval` files. They are joined by id, which is the file's stem. */
export class Deliveries {
  /** Why a text that should be a prosody text cannot be used, by path. */
  readonly failures = new Map<string, string>();
  private readonly texts = new Map<string, ProsodyText | null>();
  private readonly open = new Map<string, () => string>();
  private readonly textsByFolder = new Map<string, string[]>();
  /** The text that has each id, for each folder of phone files. */
  private readonly textsById = new Map<string, Map<string, string>>();
  private filesByText?: Map<string, Map<string, string>>;

  constructor(
    private readonly workspace: Workspace,
    private readonly listing: () => Listing,
    private readonly config: (path: string) => Config,
  ) {}

  /** The prosody texts in the corpus, and those beside it that its phone files go with. Sorted. */
  get paths(): string[] {
    const own = this.listing().text.filter((path) => this.read(path));
    const near = [...this.phoneFolders().keys()].flatMap((folder) => this.textsFor(folder));
    return [...new Set([...own, ...near])].sort();
  }

  forget(): void {
    for (const known of [this.failures, this.texts, this.textsByFolder, this.textsById]) known.clear();
    this.filesByText = undefined;
  }

  /** Call when a text has changed, in the editor or on disk. Gives the phone files whose sentences differ now. */
  setChanged(path: string): string[] {
    const sentences = (): Map<string, string | undefined> =>
      new Map([...this.filesOf(path).values()].map((file) => [file, this.find(file)?.entry.text]));
    const before = sentences();
    this.texts.delete(path);
    this.failures.delete(path);
    this.textsById.clear();
    this.filesByText = undefined;
    const after = sentences();
    return [...new Set([...before.keys(), ...after.keys()])].filter(
      (file) => before.get(file) !== after.get(file),
    );
  }

  setOpen(path: string, getText: (() => string) | undefined): void {
    if (getText) this.open.set(path, getText);
    else this.open.delete(path);
  }

  /** A phone file's sentence. */
  find(path: string): Delivered | undefined {
    if (!isPhoneFile(path)) return undefined;
    const id = stemOf(path);
    const textPath = this.idsFor(dirname(path)).get(id);
    const source = textPath === undefined ? undefined : this.read(textPath);
    const entry = source?.entry(id);
    return source && entry && { source, entry };
  }

  /** The phone files that a text has sentences for, by id. */
  filesOf(textPath: string): ReadonlyMap<string, string> {
    if (!this.filesByText) {
      this.filesByText = new Map();
      for (const path of this.listing().grid) {
        const found = this.find(path);
        if (found) getOrAdd(this.filesByText, found.source.path, () => new Map()).set(found.entry.id, path);
      }
    }
    return this.filesByText.get(textPath) ?? new Map<string, string>();
  }

  /** The prosody texts for a folder of phone files: in it, else one level up, else two. The nearest win. */
  textsFor(folder: string): string[] {
    return getOrAdd(this.textsByFolder, folder, () => {
      const ids = new Set(this.filesIn(folder).filter(isPhoneFile).map(stemOf));
      const belongs = (path: string): boolean => {
        const text = isPlainText(path) ? this.read(path) : undefined;
        return !!text && (isInProsodyFolder(path) || text.entries.some(({ id }) => ids.has(id)));
      };
      const [parent, grandparent] = [dirname(folder), dirname(dirname(folder))];
      const levels = [
        () => [folder],
        () => [parent, ...this.foldersIn(parent, LABEL_FOLDER)],
        () => this.foldersIn(grandparent, PROSODY_FOLDER),
      ];
      for (const level of levels) {
        const found = level()
          .flatMap((each) => this.filesIn(each))
          .filter(belongs);
        if (found.length > 0) return found.sort();
      }
      return [];
    });
  }

  /** The phone files, in or out of the corpus, that go with a text. */
  phoneFilesNear(textPath: string): string[] {
    const home = dirname(textPath);
    const folders = [
      home,
      ...this.foldersIn(home),
      ...this.foldersIn(dirname(home), /phone|interval|label/i),
    ];
    return [...new Set(folders)].flatMap((folder) => {
      const files = this.filesIn(folder).filter(isPhoneFile);
      return files.length > 0 && this.textsFor(folder).includes(textPath) ? files : [];
    });
  }

  /** The text as the editor has it, or else as it is on disk. Undefined if it is no prosody text. */
  read(path: string): ProsodyText | undefined {
    return getOrAdd(this.texts, path, () => this.load(path)) ?? undefined;
  }

  /** Whether a file is a prosody text, even one that cannot be used. */
  isMeant(path: string): boolean {
    return this.read(path) !== undefined || this.failures.has(path);
  }

  /** The file on disk. Throws a UserError if that cannot be read. */
  onDisk(path: string): ProsodyText {
    refuseIfTooLarge(this.workspace.stat(path)?.size ?? 0, MAX_TEXT_BYTES);
    const { text, ...storing } = decodeText(this.workspace.read(path), this.config(path).encoding);
    return new ProsodyText(path, text, storing);
  }

  private load(path: string): ProsodyText | null {
    try {
      const stored = this.onDisk(path);
      const typed = this.open.get(path)?.();
      if (stored.storing.isEncodingAssumed && /#[1-4]/.test(stored.text)) {
        this.failures.set(path, 'It is not UTF-8. Name its "encoding" in intona.json, such as "gbk"');
        return null;
      }
      // An editor that took a legacy encoding for UTF-8 holds nothing that can be checked or safely changed.
      const isGarbled = typed?.includes('\ufffd') === true && !stored.text.includes('\ufffd');
      if (isGarbled) {
        this.failures.set(path, `The editor shows it garbled. Reopen it in ${stored.storing.encoding}`);
        return null;
      }
      const text = typed === undefined ? stored : new ProsodyText(path, typed, stored.storing);
      return stored.hasProsody || text.hasProsody ? text : null;
    } catch (error) {
      if (isInProsodyFolder(path)) this.failures.set(path, messageOf(error));
      return null;
    }
  }

  private idsFor(folder: string): Map<string, string> {
    return getOrAdd(this.textsById, folder, () => {
      const ids = new Map<string, string>();
      for (const path of this.textsFor(folder).toReversed())
        for (const { id } of this.read(path)?.entries ?? []) ids.set(id, path);
      return ids;
    });
  }

  private phoneFolders(): Map<string, string[]> {
    return groupBy(this.listing().grid.filter(isPhoneFile), dirname);
  }

  private filesIn(folder: string): string[] {
    const items = itemsOrNone(this.workspace, folder);
    return items.flatMap(({ name, isFolder }) =>
      isFolder || name.startsWith('._') ? [] : join(folder, name),
    );
  }

  private foldersIn(folder: string, named = /./): string[] {
    const items = itemsOrNone(this.workspace, folder);
    return items.flatMap(({ name, isFolder }) => (isFolder && named.test(name) ? join(folder, name) : []));
  }
}

export function isInProsodyFolder(path: string): boolean {
  return PROSODY_FOLDER.test(basename(dirname(path)));
}
