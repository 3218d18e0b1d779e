import { type Location, PrepareRenameRequest, ReferencesRequest, RenameRequest } from 'vscode-languageserver';
import type { Position } from 'vscode-languageserver-protocol';
import { UserError } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import { renameEdits, subjectOf, usesIn, visitUses } from '../../service/editing';
import { type Name, nameAt, nameOf } from '../../textgrid/locate';
import { mention } from '../../textgrid/spelling';
import type { Session } from '../session';
import { CorpusEdit } from './corpus-edit';
import { reportUnread } from './left-out';

/** References to a label or tier throughout the corpus, and renaming it there. */
export function registerRename(session: Session): void {
  const { corpus } = session;

  session.onGrid(ReferencesRequest.type, async (origin, { position }, { cancellation }) => {
    const name = nameAt(origin.grid, origin.offsetAt(position));
    if (!name) return undefined;
    const locations: Location[] = [];
    const unread = await visitUses(corpus, origin.path, subjectOf(name), cancellation, (annotation, uses) => {
      const uri = session.uriOf(annotation.path);
      for (const use of uses)
        locations.push({ uri, range: annotation.rangeOf(nameOf(annotation.grid, use).span) });
    });
    reportUnread(session, unread);
    return locations;
  });

  session.onGrid(PrepareRenameRequest.type, (annotation, { position }) => {
    const { span, text } = requireName(annotation, position);
    return { range: annotation.rangeOf(span), placeholder: text };
  });
  session.onGrid(RenameRequest.type, async (origin, { position, newName }, { cancellation }) => {
    const subject = subjectOf(requireName(origin, position));
    if (subject.label === undefined && newName.trim() === '') throw new UserError('A tier needs a name.');
    const edit = new CorpusEdit(session);
    const unread = await visitUses(corpus, origin.path, subject, cancellation, (annotation, uses) =>
      edit.add(annotation, renameEdits(annotation, uses, newName)),
    );
    reportUnread(session, unread);
    return edit.finish(
      `Rename to ${mention(newName)}`,
      `change ${mention(subject.label ?? subject.tierName)} to ${mention(newName)}`,
      (annotation) => renameEdits(annotation, usesIn(annotation.grid, subject), newName),
    );
  });
}

function requireName(annotation: Annotation, position: Position): Name {
  const name = nameAt(annotation.grid, annotation.offsetAt(position));
  if (!name) throw new UserError('Only a label or the name of a tier can be renamed.');
  return name;
}
