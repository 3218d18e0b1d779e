import {
  CodeActionKind,
  CodeActionRequest,
  CodeActionTriggerKind,
  type Location,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { applyEdits } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { type CommandArgument, GRID_COMMANDS, type GridCommand, serverCommand } from '../../protocol/editing';
import {
  findTarget,
  type Focus,
  offeredCommands,
  parseTime,
  planCommand,
  spanOfFocus,
  type Target,
} from '../../service/editing';
import { isWanted } from '../action-kinds';
import type { Session } from '../session';

/** The interval, point and tier commands, and "go to time", for any client. */
export function registerCommands(session: Session): void {
  const { router } = session;
  for (const command of GRID_COMMANDS) {
    router.command(serverCommand(command), (argument: CommandArgument) => run(session, command, argument));
  }
  router.command(serverCommand('goToTime'), (argument: CommandArgument) => goToTime(session, argument));

  router.request(
    'intona/commandDefaults',
    (params) => planCommand(params.command, aim(session, params).target).options,
  );

  // An action carries a command, not an edit: a split can renumber thousands of intervals.
  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, range, context }) => {
    const kind = CodeActionKind.RefactorRewrite;
    // Unasked, they would put a light bulb on every line.
    if (!isWanted(context, kind, context.triggerKind !== CodeActionTriggerKind.Automatic)) return [];
    const argument: CommandArgument = { uri, position: range.start, selectionEnd: range.end };
    return Array.from(offeredCommands(aim(session, argument).target), ([title, command]) => ({
      title,
      kind,
      command: { title, command: serverCommand(command), arguments: [argument] },
    }));
  });
}

function aim(
  session: Session,
  argument: CommandArgument | undefined,
): { annotation: Annotation; target: Target } {
  if (typeof argument?.uri !== 'string')
    throw new UserError('This command needs an argument with the "uri" of a grid.');
  const { uri, position, selectionEnd } = argument;
  const annotation = session.annotation(uri);
  const selection = position && annotation.spanOf({ start: position, end: selectionEnd ?? position });
  return { annotation, target: findTarget(annotation.grid, selection, argument) };
}

async function run(session: Session, command: GridCommand, argument: CommandArgument): Promise<void> {
  const { annotation, target } = aim(session, argument);
  const plan = planCommand(command, target);
  const edits = annotation.editsFor(plan.changes);
  await session.rewriter.edit(annotation, edits, plan.title);
  if (!plan.focus || !session.client.window?.showDocument?.support || !session.corpus.isOpen(annotation.path))
    return;
  // The editor's report of the change may still be on its way.
  const now = session.corpus.annotation(annotation.path);
  show(
    session,
    now === annotation ? annotation.withText(applyEdits(annotation.text, edits)) : now,
    plan.focus,
  );
}

function goToTime(session: Session, argument: CommandArgument): Location | undefined {
  const { annotation, target } = aim(session, argument);
  const tier = [target.tier, ...annotation.grid.tiers].find((each) => each && each.labels.length > 0);
  if (!tier) throw new UserError('The grid has no intervals or points.');
  return show(session, annotation, { tier: tier.index, time: parseTime(argument.time ?? '') });
}

/** Puts the cursor at the end of a label, where the client lets a server do that. */
function show(session: Session, annotation: Annotation, focus: Focus): Location | undefined {
  const span = spanOfFocus(annotation.grid, focus);
  if (!span) return undefined;
  const uri = session.uriOf(annotation.path);
  const range = annotation.rangeOf(span);
  if (session.client.window?.showDocument?.support) {
    void session.connection.window.showDocument({
      uri,
      takeFocus: true,
      selection: { start: range.end, end: range.end },
    });
  }
  return { uri, range };
}
