import { CodeActionKind, CodeActionRequest } from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { quietWork } from '../../base/work';
import { formatTiers, makeGrids, planGrids } from '../../service/new-grid';
import { isWanted } from '../action-kinds';
import { requireSound } from '../timeline/restricted';
import type { Session } from '../session';

const FILL_COMMAND = 'intona.server.newTextGrid';

/** New TextGrid, and its offer in an empty file. */
export function registerNewGrid(session: Session): void {
  const { router, corpus } = session;
  const plan = (uris: readonly string[], tiers?: string): ReturnType<typeof planGrids> => {
    requireSound(session);
    const paths = uris.map((uri) => session.pathOf(uri));
    const grids = planGrids(corpus, paths, tiers);
    if (grids.length === 0) throw new UserError('There is no recording without a grid here.');
    return grids;
  };

  router.request('intona/planNewGrids', ({ uris }) => {
    const grids = plan(uris);
    return { count: grids.length, tiers: formatTiers(grids[0].tiers) };
  });
  router.request('intona/newGrids', async (params, work) => {
    const grids = plan(params.uris, params.tiers);
    const { made, failures } = await makeGrids(session.rewriter, grids, params.shortestSilenceSec, work);
    corpus.rescan();
    return { made: made.map(({ path }) => session.uriOf(path)), failures: session.describe(failures) };
  });

  router.command(FILL_COMMAND, async ({ uri }: { uri: string }) => {
    const { failures } = await makeGrids(session.rewriter, plan([uri]), undefined, quietWork());
    if (failures.length > 0) throw new UserError(`${corpus.nameOf(failures[0].path)}: ${failures[0].cause}`);
  });
  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, context }) => {
    const kind = CodeActionKind.QuickFix;
    if (!isWanted(context, kind) || /\S/.test(session.annotation(uri).text)) return [];
    const title = 'New TextGrid for the recording of this name';
    const command = { title, command: FILL_COMMAND, arguments: [{ uri }] };
    return [{ title, kind, diagnostics: context.diagnostics, command }];
  });
}
