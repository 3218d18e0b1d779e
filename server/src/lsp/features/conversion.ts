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
import { GRID_FORMS } from '../../protocol/conversion';
import type { Requests } from '../../protocol/requests';
import {
  convertedFile,
  convertedText,
  currentVersion,
  encodingDoubts,
  obstaclesTo,
  TARGETS,
} from '../../service/versions';
import { formatGrid } from '../../textgrid/format';
import { isWanted } from '../action-kinds';
import type { Session } from '../session';

type Conversion = Requests['intona/convert'];

const TEXT_FORMS = GRID_FORMS.filter((form) => form !== 'binary');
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

  router.request('intona/convert', (params) => convert(session, params));
  router.command(CONVERT_COMMAND, async (params: Conversion['params']) => {
    const { losses } = await convert(session, params);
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

/** Between text forms it is an edit, which can be undone. The binary form is written to disk. */
async function convert(
  session: Session,
  { uri, to, target, force }: Conversion['params'],
): Promise<Conversion['result']> {
  if (!TARGETS.includes(to)) throw new UserError(`The form must be one of ${TARGETS.join(', ')}.`);
  const { corpus } = session;
  const [ownPath, path] = [session.pathOf(uri), session.pathOf(target ?? uri)];
  const source = currentVersion(corpus, ownPath);
  const { faults, dropped } = obstaclesTo(source);
  const converted = convertedFile(source, to, { out: path, audioPath: corpus.entry(ownPath).audioPath });
  const losses = [...faults, ...(path === ownPath || source.whyReadOnly ? dropped : []), ...converted.losses];
  const form =
    path === ownPath && source.file.encoding !== 'binary'
      ? TEXT_FORMS.find((each) => each === to)
      : undefined;
  // An edit keeps the file's bytes for each character, whatever they mean.
  if (!form) losses.push(...encodingDoubts(source));
  if (losses.length > 0 && !force) return { losses };

  if (form) {
    const edit = editBetween(source.text, convertedText(source, form));
    await session.rewriter.edit(session.annotation(uri), [edit], `Convert to the ${to} form`);
    return { losses: [] };
  }
  if (kindOf(path) !== 'grid' || !isAbsolute(path))
    throw new UserError(`${corpus.nameOf(path)} is not the name of a grid on disk.`);
  const isEdited = corpus.isOpen(path) && corpus.annotation(path).file.encoding !== 'binary';
  if (isEdited)
    throw new UserError(`${corpus.nameOf(path)} is open in an editor. Close it, or name another file.`);
  corpus.workspace.write(path, converted.bytes);
  corpus.setChangedOnDisk(path);
  return { losses: [] };
}
