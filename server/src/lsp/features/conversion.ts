import { isAbsolute } from 'node:path';
import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  DocumentFormattingRequest,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { applyEdits, editBetween } from '../../base/span';
import { kindOf } from '../../corpus/file-kinds';
import { type ConversionRequests, GRID_FORMS } from '../../protocol/conversion';
import {
  convertedFile,
  convertedText,
  currentVersion,
  encodingDoubts,
  obstaclesTo,
} from '../../service/versions';
import { formatGrid } from '../../textgrid/format';
import { isWanted } from '../action-kinds';
import type { Session } from '../session';

type Conversion = ConversionRequests['intona/convert'];

const CONVERT_COMMAND = 'intona.server.convert';
/** Editors take long over more separate edits than this. */
const MAX_SEPARATE_EDITS = 2000;

/** "Format Document", and conversion between Praat's four forms. */
export function registerConversion(session: Session): void {
  const { router } = session;
  session.capabilities.documentFormattingProvider = true;

  router.provide(DocumentFormattingRequest.type, 'textgrid', ({ textDocument: { uri } }) => {
    const annotation = session.annotation(uri);
    const { text } = annotation;
    const edits = formatGrid(annotation.grid);
    return session.textEdits(
      annotation,
      edits.length > MAX_SEPARATE_EDITS ? [editBetween(text, applyEdits(text, edits))] : edits,
    );
  });

  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, range, context }) => {
    return isWanted(context, CodeActionKind.RefactorRewrite) && range.start.line === 0
      ? conversionActions(session, uri)
      : [];
  });

  router.request('intona/convert', (params: Conversion['params']) => convert(session, params));
  router.command(CONVERT_COMMAND, async (params: Conversion['params']) => {
    const { losses } = await convert(session, params);
    if (losses.length > 0) throw new UserError(`Nothing was converted. ${losses.join('. ')}`);
  });
}

function conversionActions(session: Session, uri: string): CodeAction[] {
  const { grid, file, path } = session.annotation(uri);
  const isEditable = file.encoding !== 'binary' && (path !== uri || uri.startsWith('untitled:'));
  if (!isEditable || grid.tiers.length === 0) return [];
  return GRID_FORMS.filter((form) => form !== grid.form && form !== 'binary').map((to) => {
    const title = `Convert to the ${to} form`;
    const command = { title, command: CONVERT_COMMAND, arguments: [{ uri, to }] };
    return { title, kind: CodeActionKind.RefactorRewrite, command };
  });
}

/** Between text forms it is an edit, which can be undone. The binary form is written to disk. */
async function convert(
  session: Session,
  { uri, to, target, force }: Conversion['params'],
): Promise<Conversion['result']> {
  if (!GRID_FORMS.includes(to)) throw new UserError(`The form must be one of ${GRID_FORMS.join(', ')}.`);
  const { corpus } = session;
  const [ownPath, path] = [session.pathOf(uri), session.pathOf(target ?? uri)];
  const source = currentVersion(corpus, ownPath);
  const { faults, dropped } = obstaclesTo(source);
  const losses = [...faults, ...(path === ownPath ? dropped : [])];
  const isEdit = path === ownPath && to !== 'binary' && source.file.encoding !== 'binary';
  // An edit keeps the file's bytes for each character, whatever they mean.
  if (!isEdit) losses.push(...encodingDoubts(source));
  if (losses.length > 0 && !force) return { losses };

  if (isEdit) {
    const edit = editBetween(source.text, convertedText(source, to));
    await session.rewriter.edit(session.annotation(uri), [edit], `Convert to the ${to} form`);
    return { losses: [] };
  }
  if (kindOf(path) !== 'grid' || !isAbsolute(path))
    throw new UserError(`${corpus.nameOf(path)} is not the name of a grid on disk.`);
  const isEdited = corpus.isOpen(path) && corpus.annotation(path).file.encoding !== 'binary';
  if (isEdited)
    throw new UserError(`${corpus.nameOf(path)} is open in an editor. Close it, or name another file.`);
  corpus.workspace.write(path, convertedFile(source, to));
  corpus.setChangedOnDisk(path);
  return { losses: [] };
}
