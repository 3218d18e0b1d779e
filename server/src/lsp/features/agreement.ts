import { setImmediate } from 'node:timers/promises';
import type { Annotation } from '../../corpus/annotation';
import type { DisagreementHit } from '../../protocol/agreement';
import {
  agreeFiles,
  agreementTables,
  agreePair,
  currentVersion,
  type FoundDisagreement,
  idOfDisagreement,
  type PairAgreement,
  pairFiles,
  takeSide,
} from '../../service/versions';
import { ReviewHistory, UndoableRewriter, undoAll } from '../../service/review';
import { mention } from '../../textgrid/spelling';
import type { Session } from '../session';

/** Two annotators' agreement, and the settling of their disagreements. */
export function registerAgreement(session: Session): void {
  const { router, corpus } = session;
  let history = new ReviewHistory();
  /** The queue asks again after each decision, and only one pair has changed by then. */
  let known = { request: '', pairs: new Map<string, { versions: unknown[]; result: PairAgreement }>() };
  const versionOf = (path: string): unknown =>
    corpus.isOpen(path) ? corpus.annotation(path) : corpus.workspace.stat(path)?.stamp;
  const load = (path: string): Annotation =>
    currentVersion(corpus, path, corpus.contains(path) ? undefined : path);

  router.request('intona/agreement', async ({ a, b, options, limit }, { cancellation }) => {
    const request = JSON.stringify([a, b, options]);
    if (known.request !== request) {
      known = { request, pairs: new Map() };
      history = new ReviewHistory();
    }
    const { pairs } = known;
    const agreement = await agreeFiles(
      pairFiles(corpus.workspace, session.pathOf(a), session.pathOf(b)),
      options,
      async (pathA, pathB) => {
        const versions = [pathA, pathB].flatMap((path) => [versionOf(path), corpus.config(path)]);
        const earlier = pairs.get(pathA);
        if (earlier?.versions.every((version, at) => version === versions[at])) return earlier.result;
        const result = agreePair({ a: load(pathA), b: load(pathB) }, options);
        for (const each of result.disagreements) [each.fileA, each.fileB] = [pathA, pathB];
        pairs.set(pathA, { versions, result });
        await setImmediate();
        cancellation.check();
        return result;
      },
    );
    const { disagreements, notes, unitTiers } = agreement;
    const items = history.ordered(disagreements.slice(0, limit).map((each) => toHit(session, each)));
    return { tables: agreementTables(agreement), notes, items, total: disagreements.length, unitTiers };
  });

  router.request('intona/agreement/take', async ({ uri, uriB, id, side, options }) => {
    const loser = session.annotation(side === 'a' ? uriB : uri);
    const sides = { a: load(session.pathOf(uri)), b: load(session.pathOf(uriB)) };
    const edits = takeSide(sides, options, id, side);
    const rewriter = new UndoableRewriter(session.rewriter);
    await rewriter.edit(loser, edits, `Take ${side.toUpperCase()}`);
    history.record({ uri, id }, undoAll(rewriter.undos));
  });

  router.request('intona/agreement/skip', (item) => history.skip(item));
  router.request('intona/agreement/undo', () => history.undo());
}

function toHit(session: Session, disagreement: FoundDisagreement): DisagreementHit {
  const { fileA, fileB, tier, tierIndex, start, end, message } = disagreement;
  return {
    id: idOfDisagreement(tierIndex, disagreement),
    uri: session.uriOf(fileA),
    uriB: session.uriOf(fileB),
    tier: tierIndex,
    start,
    end,
    label: message,
    detail: `Tier ${mention(tier)}: ${message}.`,
  };
}
