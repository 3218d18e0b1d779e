import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  DefinitionRequest,
  HoverRequest,
  type Position,
  type Range,
} from 'vscode-languageserver';
import { commandLink } from '../../base/markdown';
import type { Annotation } from '../../corpus/annotation';
import type { Passage } from '../../corpus/companion-text';
import type { ItemRef } from '../../prosody/speech';
import { convertJoined, editsInText, gridOf, passageProblems } from '../../service/companions';
import { opinionOf } from '../../service/models';
import type { DeliveryRequests } from '../../protocol/delivery';
import { isWanted } from '../action-kinds';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';
import { flagActions } from './review';

type Params<Method extends keyof DeliveryRequests> = DeliveryRequests[Method]['params'];

/** A companion text: quick fixes, hovers, and the way to its grids and their sound. */
export function registerCompanions(session: Session): void {
  const { router, corpus } = session;

  router.provide(CodeActionRequest.type, 'prosody', async ({ textDocument: { uri }, range, context }) => {
    const passage = passageAt(session, uri, range.start);
    if (!passage || !isWanted(context, CodeActionKind.QuickFix)) return [];
    const own = corpus.companions.gridsOf(session.pathOf(uri)).get(passage.id);
    const onFlags = own === undefined ? [] : flagActions(session, own, session.pathOf(uri), range);
    return [...onFlags, ...(await quickFixes(session, passage, range))];
  });

  router.provide(HoverRequest.type, 'prosody', ({ textDocument: { uri }, position }) => {
    const { own, at } = locate(session, uri, position);
    if (!own) return null;
    // A closed grid is judged when it is first looked at, so that the next hover has the models' view.
    if (!opinionOf(session.corpus, own)) session.corpus.revisions.touch(own.path);
    const whole = { uri: session.uriOf(own.path), start: own.grid.start, end: own.grid.end };
    const links = [
      ...(corpus.entry(own.path).audioPath ? [commandLink('Play the sentence', 'intona.play', whole)] : []),
      commandLink('Show its timeline', 'intona.showF0', whole),
    ];
    const sections = at ? session.hoverSections.map((describe) => describe(own, at)) : [];
    const value = [links.join(' · '), ...sections].filter(Boolean).join('\n\n');
    return { contents: { kind: 'markdown' as const, value } };
  });

  session.capabilities.definitionProvider = true;
  router.provide(DefinitionRequest.type, 'prosody', ({ textDocument: { uri }, position }) => {
    const { own, at } = locate(session, uri, position);
    if (!own) return null;
    const span = at && own.grid.tiers[at.tier].labelSpan(at.item);
    return { uri: session.uriOf(own.path), range: own.rangeOf(span ?? { start: 0, end: 0 }) };
  });

  router.request('intona/delivery/isProsodyText', ({ uri }: Params<'intona/delivery/isProsodyText'>) =>
    session.isCompanion(session.pathOf(uri)),
  );

  router.request('intona/delivery/convert', async (params: Params<'intona/delivery/convert'>, token) => {
    const output = { folder: session.pathOf(params.folderUri), form: 'long' as const };
    return convertJoined(corpus, output, session.workFor(token, params.workDoneToken));
  });
}

function passageAt(session: Session, uri: string, position: Position): Passage | undefined {
  const source = session.corpus.companions.read(session.pathOf(uri));
  return source?.passageAt(source.offsetAt(position));
}

/** The grid of the passage at a position, and the item there. */
function locate(session: Session, uri: string, position: Position): { own?: Annotation; at?: ItemRef } {
  const passage = passageAt(session, uri, position);
  if (!passage) return {};
  const own = gridOf(session.corpus, passage);
  return { own, at: own?.join(passage.text)?.itemAt(passage.source.offsetAt(position) - passage.start) };
}

async function quickFixes(session: Session, passage: Passage, range: Range): Promise<CodeAction[]> {
  const { source } = passage;
  const findings = session.analysis.results.of(source.path).filter((finding) => isOnLines(finding, range));
  return (await passageProblems(session.corpus, passage)).flatMap((problem) => {
    const { line, character } = source.positionAt(passage.start + problem.span.start);
    if (line < range.start.line || line > range.end.line) return [];
    const diagnostics = findings
      .filter((own) => own.rule === problem.rule && own.line === line + 1 && own.column === character + 1)
      .map((finding) => toDiagnostic(finding, session.uriOf(source.path)));
    return (problem.fixes?.() ?? []).flatMap((fix) => {
      if (!('edits' in fix)) return [];
      const edit = session.workspaceEdit(source, editsInText(passage, fix.edits));
      return { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred: fix.isSafe, edit };
    });
  });
}
