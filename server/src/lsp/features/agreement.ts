import type { DisagreementHit, Side } from '../../protocol/agreement';
import { agreementTables, type FoundDisagreement, idOfDisagreement, Settling } from '../../service/versions';
import { mention } from '../../textgrid/spelling';
import type { Session } from '../session';

/** Two annotators' agreement, and the settling of their disagreements. */
export function registerAgreement(session: Session): void {
  const { router, corpus } = session;
  const settling = new Settling(corpus);
  const pathsOf = (a: string, b: string): Record<Side, string> => ({
    a: session.pathOf(a),
    b: session.pathOf(b),
  });

  router.request('intona/agreement', async ({ a, b, options, limit }, { cancellation }) => {
    const agreement = await settling.compare(pathsOf(a, b), options, cancellation);
    const { disagreements, notes, unitTiers } = agreement;
    const items = settling.history.ordered(disagreements.slice(0, limit).map((each) => toHit(session, each)));
    return { tables: agreementTables(agreement), notes, items, total: disagreements.length, unitTiers };
  });
  router.request('intona/agreement/take', ({ uri, uriB, id, side, options }) =>
    settling.take(session.rewriter, pathsOf(uri, uriB), options, { uri, id }, side),
  );
  router.request('intona/agreement/skip', (item) => settling.history.skip(item));
  router.request('intona/agreement/undo', () => settling.history.undo());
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
