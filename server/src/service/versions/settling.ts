import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cancellation } from '../../base/cancel';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { AgreementOptions, Side } from '../../protocol/agreement';
import type { ItemRef } from '../../protocol/review';
import { type BySide, otherSide } from '../../textgrid/agreement/dispute';
import { ReviewHistory, undoAll } from '../review/history';
import { UndoableRewriter } from '../review/undoable';
import type { Rewriter } from '../rewriter';
import { agreeFiles, type Agreement, agreePair, type PairAgreement, takeSide } from './agree';
import { currentVersion } from './load';
import { pairFiles } from './pairs';

/** The settling of two annotators' disagreements, one by one. Other files or options start it anew. */
export class Settling {
  history = new ReviewHistory();
  private request = '';
  /** The queue asks again after each decision, and only one pair has changed by then. */
  private known = new Map<string, { versions: unknown[]; result: PairAgreement }>();

  constructor(private readonly corpus: Corpus) {}

  /** Its disagreements name their files by path. */
  compare(
    { a, b }: BySide<string>,
    options: AgreementOptions,
    cancellation: Cancellation,
  ): Promise<Agreement> {
    const request = JSON.stringify([a, b, options]);
    if (request !== this.request)
      [this.request, this.known, this.history] = [request, new Map(), new ReviewHistory()];
    const { corpus, known } = this;
    const versionOf = (path: string): unknown =>
      corpus.isOpen(path) ? corpus.annotation(path) : corpus.workspace.stat(path)?.stamp;
    return agreeFiles(pairFiles(corpus.workspace, a, b), options, async (pathA, pathB) => {
      const versions = [pathA, pathB].flatMap((path) => [versionOf(path), corpus.config(path)]);
      const earlier = known.get(pathA);
      if (earlier?.versions.every((version, at) => version === versions[at])) return earlier.result;
      const result = agreePair(this.load({ a: pathA, b: pathB }), options);
      for (const each of result.disagreements) [each.fileA, each.fileB] = [pathA, pathB];
      known.set(pathA, { versions, result });
      await nextTurn();
      cancellation.check();
      return result;
    });
  }

  /** Gives the other grid one side's version of a disagreement. */
  async take(
    rewriter: Rewriter,
    paths: BySide<string>,
    options: AgreementOptions,
    item: ItemRef,
    side: Side,
  ): Promise<void> {
    const edits = takeSide(this.load(paths), options, item.id, side);
    const undoable = new UndoableRewriter(rewriter);
    await undoable.edit(this.corpus.annotation(paths[otherSide(side)]), edits, `Take ${side.toUpperCase()}`);
    this.history.record(item, undoAll(undoable.undos));
  }

  private load({ a, b }: BySide<string>): BySide<Annotation> {
    const { corpus } = this;
    const load = (path: string): Annotation =>
      currentVersion(corpus, path, corpus.contains(path) ? undefined : path);
    return { a: load(a), b: load(b) };
  }
}
