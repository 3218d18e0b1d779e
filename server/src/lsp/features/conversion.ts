import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  DocumentFormattingRequest,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { applyEdits, editBetween } from '../../base/span';
import type { Requests } from '../../protocol/requests';
import { convertOpenGrid, TEXT_FORMS } from '../../service/versions';
import { formatGrid } from '../../textgrid/format';
import { isWanted } from '../action-kinds';
import type { Session } from '../session';

type Conversion = Requests['intona/convert']['params'];

const CONVERT_COMMAND = 'intona.server.convert';
/** Editors take long over more separate edits than this. */
const MAX_SEPARATE_EDITS = 2000;

/** "Format Document", and conversion between Praat's four forms and to and from other formats. */
export function registerConversion(session: Session): void {
  const { router } = session;

  session.onGrid(DocumentFormattingRequest.type, (annotation) => {
    const { text } = annotation;
    const edits = formatGrid(annotation.grid);
    return session.textEdits(
      annotation,
      edits.length > MAX_SEPARATE_EDITS ? [editBetween(text, applyEdits(text, edits))] : edits,
    );
  });

  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, range, context }) =>
    isWanted(context, CodeActionKind.RefactorRewrite) && range.start.line === 0
      ? conversionActions(session, uri)
      : [],
  );

  const convert = ({ uri, target = uri, ...how }: Conversion): Promise<string[]> =>
    convertOpenGrid(session.rewriter, { ...how, path: session.pathOf(uri), out: session.pathOf(target) });
  router.request('intona/convert', async (params) => ({ losses: await convert(params) }));
  router.command(CONVERT_COMMAND, async (params: Conversion) => {
    const losses = await convert(params);
    if (losses.length > 0) throw new UserError(`Nothing was converted. ${losses.join('. ')}`);
  });
}

function conversionActions(session: Session, uri: string): CodeAction[] {
  const { grid, file, path } = session.annotation(uri);
  const isEditable = file.encoding !== 'binary' && (path !== uri || uri.startsWith('untitled:'));
  if (!isEditable || grid.tiers.length === 0) return [];
  return TEXT_FORMS.filter((form) => form !== grid.form).map((to) => {
    const title = `Convert to the ${to} form`;
    const command = { title, command: CONVERT_COMMAND, arguments: [{ uri, to }] };
    return { title, kind: CodeActionKind.RefactorRewrite, command };
  });
}
