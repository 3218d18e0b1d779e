import {
  CodeActionKind,
  CodeActionRequest,
  DefinitionRequest,
  HoverRequest,
  type Position,
} from 'vscode-languageserver';
import { commandLink } from '../../base/markdown';
import type { Annotation } from '../../corpus/annotation';
import type { Passage } from '../../corpus/companion-text';
import type { ItemRef } from '../../prosody/speech';
import { convertJoined, gridOf, passageProblems } from '../../service/companions';
import { opinionOf } from '../../service/models';
import { isWanted } from '../action-kinds';
import { isOnLines } from '../publisher';
import type { Session } from '../session';
import { fixActions } from './fixes';
import { flagActions } from './review';

/** A companion text: quick fixes, hovers, and the way to its grids and their sound. */
export function registerCompanions(session: Session): void {
  const { router, corpus } = session;

  router.provide(CodeActionRequest.type, 'prosody', async ({ textDocument: { uri }, range, context }) => {
    const passage = passageAt(session, uri, range.start);
    if (!passage || !isWanted(context, CodeActionKind.QuickFix)) return [];
    const own = corpus.companions.gridsOf(session.pathOf(uri)).get(passage.id);
    const onFlags = own === undefined ? [] : flagActions(session, own, session.pathOf(uri), range);
    const { source } = passage;
    const findings = session.analysis.results.of(source.path).filter((finding) => isOnLines(finding, range));
    const onProblems = fixActions(session, source, await passageProblems(corpus, passage), findings);
    return [...onFlags, ...onProblems.filter(({ diagnostics }) => diagnostics?.length)];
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

  router.provide(DefinitionRequest.type, 'prosody', ({ textDocument: { uri }, position }) => {
    const { own, at } = locate(session, uri, position);
    if (!own) return null;
    const span = at && own.grid.tiers[at.tier].labelSpan(at.item);
    return { uri: session.uriOf(own.path), range: own.rangeOf(span ?? { start: 0, end: 0 }) };
  });

  router.request('intona/delivery/isProsodyText', ({ uri }) => session.isCompanion(session.pathOf(uri)));

  router.request('intona/delivery/convert', async (params, work) => {
    const output = { folder: session.pathOf(params.folderUri), form: 'long' as const };
    return convertJoined(corpus, output, work);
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
