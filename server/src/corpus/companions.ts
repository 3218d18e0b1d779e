import { dirname, join } from 'node:path';
import { getOrAdd } from '../base/collections';
import type { Config } from '../base/config';
import { messageOf } from '../base/errors';
import { companionFormatOf, formatOf } from '../formats';
import type { CompanionFormat } from '../formats/format';
import { decodeText } from '../textgrid/encoding';
import { refuseIfTooLarge } from '../textgrid/file';
import { CompanionText, type Passage } from './companion-text';
import type { Listing } from './discover';
import { stemOf } from './file-kinds';
import { itemsOrNone, type Workspace } from './workspace';

/** 10,000 sentences take 1.5 MB. */
const MAX_TEXT_BYTES = 64 * 2 ** 20;

/** Which companion texts go with which grids. They are joined by id, which is the stem of the grid's file. */
export class Companions {
  /** Why a text that should be a companion cannot be used, by path. */
  readonly failures = new Map<string, string>();
  private readonly loaded = new Map<string, CompanionText | null>();
  private readonly open = new Map<string, () => string>();
  private readonly textsByFolder = new Map<string, string[]>();
  private gridsByText?: Map<string, Map<string, string>>;

  constructor(
    private readonly workspace: Workspace,
    private readonly listing: () => Listing,
    private readonly config: (path: string) => Config,
  ) {}

  /** The texts in the corpus, and those beside it that its grids go with. Sorted. */
  get paths(): string[] {
    const own = this.listing().text.filter((path) => this.read(path));
    return [...new Set([...own, ...this.listing().grid.flatMap((grid) => this.textsFor(grid))])].sort();
  }

  get texts(): CompanionText[] {
    return this.paths.flatMap((path) => this.read(path) ?? []);
  }

  forget(): void {
    for (const known of [this.failures, this.loaded, this.textsByFolder]) known.clear();
    this.gridsByText = undefined;
  }

  /** Call when a text has changed, in the editor or on disk. Gives the grids whose passages differ now. */
  setChanged(path: string): string[] {
    const passages = (): Map<string, string | undefined> =>
      new Map([...this.gridsOf(path).values()].map((grid) => [grid, this.passageOf(grid)?.text]));
    const before = passages();
    this.loaded.delete(path);
    this.failures.delete(path);
    this.gridsByText = undefined;
    const after = passages();
    return [...new Set([...before.keys(), ...after.keys()])].filter(
      (grid) => before.get(grid) !== after.get(grid),
    );
  }

  setOpen(path: string, getText: (() => string) | undefined): void {
    if (getText) this.open.set(path, getText);
    else this.open.delete(path);
  }

  passageOf(grid: string): Passage | undefined {
    for (const path of this.textsFor(grid)) {
      const passage = this.read(path)?.passage(stemOf(grid));
      if (passage) return passage;
    }
    return undefined;
  }

  /** The grids that a text has passages for, by id. */
  gridsOf(textPath: string): ReadonlyMap<string, string> {
    if (!this.gridsByText) {
      this.gridsByText = new Map();
      for (const grid of this.listing().grid) {
        const passage = this.passageOf(grid);
        if (passage) getOrAdd(this.gridsByText, passage.source.path, () => new Map()).set(passage.id, grid);
      }
    }
    return this.gridsByText.get(textPath) ?? new Map<string, string>();
  }

  /** The nearest texts for the grids of this one's folder. */
  textsFor(grid: string): string[] {
    const format = formatOf(grid).companion;
    if (!format) return [];
    return getOrAdd(this.textsByFolder, dirname(grid), () => {
      const ids = new Set(this.gridsIn(dirname(grid), format).map(stemOf));
      const belongs = (path: string): boolean => {
        const text = this.read(path);
        return (
          text?.format === format && (format.isExpected(path) || text.passages.some(({ id }) => ids.has(id)))
        );
      };
      for (const folders of format.textFolders(dirname(grid), (folder) => this.itemsIn(folder, true))) {
        const found = folders.flatMap((folder) => this.itemsIn(folder, false)).filter(belongs);
        if (found.length > 0) return found.sort();
      }
      return [];
    });
  }

  /** The grids, in or out of the corpus, that go with a text. */
  gridsNear(textPath: string): string[] {
    const format = companionFormatOf(textPath);
    if (!format) return [];
    return [...new Set(format.gridFolders(dirname(textPath), (folder) => this.itemsIn(folder, true)))]
      .flatMap((folder) => this.gridsIn(folder, format))
      .filter((grid) => this.textsFor(grid).includes(textPath));
  }

  /** The text as the editor has it, or else as it is on disk. Undefined if it is no companion. */
  read(path: string): CompanionText | undefined {
    const format = companionFormatOf(path);
    return (format && getOrAdd(this.loaded, path, () => this.load(path, format))) ?? undefined;
  }

  /** Whether a file is a companion, even one that cannot be used. */
  has(path: string): boolean {
    return this.read(path) !== undefined || this.failures.has(path);
  }

  /** The file on disk. Throws a UserError if that cannot be read. */
  onDisk(path: string, format: CompanionFormat): CompanionText {
    refuseIfTooLarge(this.workspace.stat(path)?.size ?? 0, MAX_TEXT_BYTES);
    const { text, ...storing } = decodeText(this.workspace.read(path), this.config(path).encoding);
    return new CompanionText(path, text, storing, format);
  }

  private load(path: string, format: CompanionFormat): CompanionText | null {
    const fail = (cause: string): null => (this.failures.set(path, cause), null);
    try {
      const stored = this.onDisk(path, format);
      const typed = this.open.get(path)?.();
      const text = typed === undefined ? stored : new CompanionText(path, typed, stored.storing, format);
      if (!stored.isRecognised && !text.isRecognised) return null;
      if (stored.storing.isEncodingAssumed)
        return fail('It is not UTF-8. Name its "encoding" in intona.json, such as "gbk"');
      // An editor that took a legacy encoding for UTF-8 holds nothing that can be checked or safely changed.
      if (typed?.includes('\ufffd') && !stored.text.includes('\ufffd'))
        return fail(`The editor shows it garbled. Reopen it in ${stored.storing.encoding}`);
      return text;
    } catch (error) {
      return format.isExpected(path) ? fail(messageOf(error)) : null;
    }
  }

  private gridsIn(folder: string, format: CompanionFormat): string[] {
    return this.itemsIn(folder, false).filter((path) => formatOf(path).companion === format);
  }

  private itemsIn(folder: string, areFolders: boolean): string[] {
    return itemsOrNone(this.workspace, folder).flatMap(({ name, isFolder }) =>
      isFolder === areFolders && !name.startsWith('._') ? join(folder, name) : [],
    );
  }
}
