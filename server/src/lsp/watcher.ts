import { basename } from 'node:path';
import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileEvent,
  WatchKind,
} from 'vscode-languageserver';
import { CONFIG_FILE } from '../corpus/config-file';
import { soundPaths } from '../corpus/entry';
import { EXTENSIONS, kindOf } from '../corpus/file-kinds';
import { REVIEW_FILE } from '../corpus/review-file';
import { companionFormatOf } from '../formats';
import { followCompanion } from './companions';
import type { Session } from './session';
import { pathOf } from '../corpus/uris';

/** Copying a folder in gives a stream of events, and one run should follow them all. */
const SETTLE_MS = 500;
/** More changed grids than this, as after a checkout, are left to the workers. */
const MAX_RECHECKED = 40;
/** The models are trained anew when this share of the corpus has come or gone. */
const RETRAIN_SHARE = 0.1;

/** Follows changes on disk. Saving a file never retrains: that would keep the cores busy all day. */
export class Watcher {
  private readonly changed = new Set<string>();
  private needsRestart = false;
  private timer?: NodeJS.Timeout;

  constructor(private readonly session: Session) {
    session.connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach((event) => this.note(event)));
  }

  async register(): Promise<void> {
    if (!this.session.client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const anyCase = (word: string): string =>
      word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
    const watchers = [
      ...Object.values(EXTENSIONS).flatMap((extensions) =>
        extensions.map((name) => ({ globPattern: `**/*.${anyCase(name)}` })),
      ),
      { globPattern: `**/{${CONFIG_FILE},${REVIEW_FILE},*.txt}` },
      // A folder that is moved or deleted gives one event, under its own name.
      { globPattern: '**', kind: WatchKind.Create | WatchKind.Delete },
    ];
    await this.session.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
  }

  private note({ uri, type }: FileEvent): void {
    const { corpus, analysis, publisher } = this.session;
    const path = pathOf(uri);
    if (basename(path) === REVIEW_FILE) {
      analysis.decisions.forget();
      analysis.checkSetUp();
      for (const flagged of analysis.results.paths) publisher.schedule(flagged);
      return;
    }
    if (companionFormatOf(path)) {
      const wasKnown = corpus.companions.paths.includes(path);
      if (wasKnown && type !== FileChangeType.Deleted) return followCompanion(this.session, path);
      corpus.companions.setChanged(path);
      if (!wasKnown && !corpus.companions.has(path) && !analysis.results.paths.includes(path)) return;
      this.needsRestart = true;
    } else if (kindOf(path)) this.changed.add(path);
    else if (basename(path) === CONFIG_FILE || this.isCorpusFolder(path, type)) this.needsRestart = true;
    else return;
    corpus.setChangedOnDisk(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.catchUp(),
      this.changed.size === 1 && !this.needsRestart ? 50 : SETTLE_MS,
    );
  }

  private isCorpusFolder(path: string, type: FileChangeType): boolean {
    const { corpus } = this.session;
    if (/[\\/]\.git([\\/]|$)/.test(path) || type === FileChangeType.Changed) return false;
    if (type === FileChangeType.Created) {
      return corpus.workspace.stat(path)?.isFolder === true && corpus.workspace.list(path).length > 0;
    }
    return [...corpus.files.grid, ...corpus.files.audio].some((file) => file.startsWith(path));
  }

  private catchUp(): void {
    const { corpus, analysis, rechecker, background } = this.session;
    const paths = [...this.changed];
    this.changed.clear();
    const known = new Set(
      [corpus.files.grid, corpus.files.audio, corpus.files.pitch, corpus.files.melody].flat(),
    );
    const cameOrWent = paths.filter(
      (path) => known.has(path) !== (corpus.workspace.stat(path) !== undefined),
    );
    const mayTrainNow = cameOrWent.length > 0 && analysis.trainedJudges.length === 0;
    if (
      this.needsRestart ||
      mayTrainNow ||
      paths.length > MAX_RECHECKED ||
      cameOrWent.length > RETRAIN_SHARE * known.size
    ) {
      this.needsRestart = false;
      void background.restart();
      return;
    }

    const sounds = new Set(paths.filter((path) => kindOf(path) === 'audio' || kindOf(path) === 'pitch'));
    const gridsOfSounds = (): string[] =>
      sounds.size === 0
        ? []
        : corpus
            .entries()
            .flatMap((entry) => (soundPaths(entry).some((path) => sounds.has(path)) ? entry.path : []));
    const before = gridsOfSounds();
    if (cameOrWent.length > 0) corpus.rescan();
    for (const path of new Set([...paths.filter((file) => !sounds.has(file)), ...before, ...gridsOfSounds()]))
      void rechecker.recheck(path);
    if (cameOrWent.length > 0 && rechecker.listens) analysis.checkPairing();
    if (cameOrWent.length > 0) void analysis.checkCompanions();
    analysis.checkAcrossFiles();
  }
}
