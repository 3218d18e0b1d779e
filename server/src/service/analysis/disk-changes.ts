import { basename, sep } from 'node:path';
import { CONFIG_FILE } from '../../corpus/config-file';
import type { Corpus } from '../../corpus/corpus';
import { soundPaths } from '../../corpus/entry';
import { kindOf } from '../../corpus/file-kinds';
import { REVIEW_FILE } from '../../corpus/review-file';
import { itemsOrNone } from '../../corpus/workspace';
import { companionFormatOf } from '../../formats';
import type { Analysis } from './analysis';

/** More changed grids than this, as after a checkout, are left to the workers. */
const MAX_RECHECKED = { grids: 40, passages: 200 };
/** The models are trained anew when this share of the corpus has come or gone. */
const RETRAIN_SHARE = 0.1;

/** Decides what a change to the files calls for. Saving a file seldom retrains: that would keep the cores busy all day. */
export class DiskChanges {
  private readonly corpus: Corpus;

  /** @param restart Begins a new run of the analysis. */
  constructor(
    private readonly analysis: Analysis,
    private readonly restart: () => void,
  ) {
    this.corpus = analysis.corpus;
  }

  /** Call with the files and folders that have come, gone or changed. Ends when those that it rechecks are done. */
  async follow(changed: readonly string[]): Promise<void> {
    const { corpus, analysis } = this;
    const keys = (paths: readonly string[]): string[] => [
      ...new Set(paths.map((path) => corpus.keyOf(path))),
    ];
    if (changed.some((path) => basename(path) === REVIEW_FILE)) this.followDecisions();
    for (const path of keys(changed).filter((each) => this.isKnownText(each)))
      void this.followCompanion(path);
    if (keys(changed).some((path) => this.changesSetUp(path))) return this.restart();

    const files = changed.filter((path) => kindOf(path));
    if (files.length === 0) return;
    const listed = new Set(
      [corpus.files.grid, corpus.files.audio, corpus.files.pitch, corpus.files.melody].flat(),
    );
    const cameOrWent = keys(files).filter(
      (path) => listed.has(path) !== (corpus.workspace.stat(path) !== undefined),
    );
    const mayTrainNow = cameOrWent.length > 0 && analysis.trainedJudges.length === 0;
    if (mayTrainNow || files.length > MAX_RECHECKED.grids || cameOrWent.length > RETRAIN_SHARE * listed.size)
      return this.restart();

    const before = this.dependents(keys(files));
    if (cameOrWent.length > 0) corpus.rescan();
    const paths = new Set([...before, ...this.dependents(keys(files))]);
    for (const path of paths) corpus.setChangedOnDisk(path);
    if (cameOrWent.length > 0) analysis.checkPairing();
    await Promise.all([...paths].map((path) => analysis.recheck(path)));
    if (cameOrWent.length > 0) await analysis.checkCompanions();
    analysis.textStage.compareAll();
    const surveyed = [...paths].flatMap((path) => analysis.soundStage.files.get(path)?.file ?? []);
    if (surveyed.some((file) => analysis.modelStage.hasNewKind(file))) this.restart();
  }

  /** Call when a companion text has changed, in the editor or on disk. Its other findings move with their lines. */
  async followCompanion(path: string): Promise<void> {
    const { corpus, analysis } = this;
    const grids = corpus.companions.setChanged(path);
    if (grids.length <= MAX_RECHECKED.passages) for (const grid of grids) corpus.revisions.touch(grid);
    else {
      for (const grid of grids) analysis.results.drop(grid);
      this.restart();
    }
    await analysis.checkCompanions();
    analysis.results.announce(path);
  }

  private followDecisions(): void {
    const { decisions, results } = this.analysis;
    decisions.forget();
    this.analysis.checkSetUp();
    for (const path of results.paths) results.announce(path);
  }

  /** Whether it is an intona.json, a folder of the corpus, or a companion text that has come or gone. */
  private changesSetUp(path: string): boolean {
    const { companions, workspace, files } = this.corpus;
    if (kindOf(path) || /[\\/]\.git([\\/]|$)/.test(path)) return false;
    if (basename(path) === CONFIG_FILE) return true;
    const status = workspace.stat(path);
    if (status?.isFolder) return itemsOrNone(workspace, path).length > 0;
    if (!companionFormatOf(path))
      return (
        !status && [files.grid, files.audio].some((all) => all.some((file) => file.startsWith(path + sep)))
      );
    if (companions.paths.includes(path)) return !status;
    companions.setChanged(path);
    return companions.has(path) || this.analysis.results.paths.includes(path);
  }

  private isKnownText(path: string): boolean {
    const { companions, workspace } = this.corpus;
    return (
      companionFormatOf(path) !== undefined &&
      companions.paths.includes(path) &&
      workspace.stat(path) !== undefined
    );
  }

  /** The grids and melody files among some paths, and the grids that go with the sound files among them. */
  private dependents(paths: readonly string[]): string[] {
    const sounds = new Set(paths.filter((path) => kindOf(path) === 'audio' || kindOf(path) === 'pitch'));
    const entries = sounds.size > 0 ? this.corpus.entries() : [];
    return [
      ...paths.filter((path) => !sounds.has(path)),
      ...entries.flatMap((entry) => (soundPaths(entry).some((path) => sounds.has(path)) ? entry.path : [])),
    ];
  }
}
