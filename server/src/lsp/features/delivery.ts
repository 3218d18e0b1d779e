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
import type { Span } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import type { Delivered } from '../../corpus/delivery/deliveries';
import { JoinedGrid, type Timed } from '../../corpus/delivery/join';
import { pathOf } from '../../corpus/uris';
import type { DeliveryRequests } from '../../protocol/delivery';
import { editsInText } from '../../service/delivery/place';
import { isWanted } from '../action-kinds';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';
import { flagActions } from './review';

type Params<Method extends keyof DeliveryRequests> = DeliveryRequests[Method]['params'];

/** A vendor's prosody text: quick fixes, hovers, and the way to its phones and its sound. */
export function registerDelivery(session: Session): void {
  const { router, corpus } = session;

  router.provide(CodeActionRequest.type, 'prosody', async ({ textDocument: { uri }, range, context }) => {
    const delivered = sentenceAt(session, uri, range.start);
    if (!delivered || !isWanted(context, CodeActionKind.QuickFix)) return [];
    const phones = corpus.deliveries.filesOf(pathOf(uri)).get(delivered.entry.id);
    const onFlags = phones === undefined ? [] : flagActions(session, phones, pathOf(uri), range);
    return [...onFlags, ...(await quickFixes(session, delivered, range))];
  });

  // A syllable gets the hover of its final, which carries its tone.
  router.provide(HoverRequest.type, 'prosody', ({ textDocument: { uri }, position }) => {
    const { phones, syllable } = locate(session, uri, position) ?? {};
    if (!phones) return null;
    // A closed phone file is judged when it is first looked at, so that the next hover has the models' view.
    if (!session.rechecker.opinionOf(phones)) session.rechecker.schedule(phones.path);
    const whole = { uri: session.uriOf(phones.path), start: phones.grid.start, end: phones.grid.end };
    const links = [
      ...(corpus.entry(phones.path).audioPath
        ? [commandLink('Play the sentence', 'intona.play', whole)]
        : []),
      commandLink('Show its timeline', 'intona.showF0', whole),
    ];
    const sections = syllable
      ? session.hoverSections.map((describe) => describe(phones, syllable.phone))
      : [];
    const value = [links.join(' · '), ...sections].filter(Boolean).join('\n\n');
    return { contents: { kind: 'markdown' as const, value } };
  });

  session.capabilities.definitionProvider = true;
  router.provide(DefinitionRequest.type, 'prosody', ({ textDocument: { uri }, position }) => {
    const { phones, syllable } = locate(session, uri, position) ?? {};
    if (!phones) return null;
    const span = syllable && phones.grid.tiers[syllable.phone.tier].labelSpan(syllable.phone.item);
    return { uri: session.uriOf(phones.path), range: phones.rangeOf(span ?? { start: 0, end: 0 }) };
  });

  router.request('intona/delivery/isProsodyText', ({ uri }: Params<'intona/delivery/isProsodyText'>) =>
    session.isProsodyText(pathOf(uri)),
  );

  router.request('intona/delivery/convert', async (params: Params<'intona/delivery/convert'>, token) => {
    const { convertDelivery } = await import('../../service/delivery/write');
    const output = { folder: pathOf(params.folderUri), form: 'long' as const };
    return convertDelivery(corpus, output, session.workFor(token, params.workDoneToken));
  });
}

function sentenceAt(session: Session, uri: string, position: Position): Delivered | undefined {
  const source = session.corpus.deliveries.read(pathOf(uri));
  const entry = source?.entryAt(source.offsetAt(position));
  return source && entry && { source, entry };
}

/** The phone file of the sentence at a position, and the syllable there. */
function locate(
  session: Session,
  uri: string,
  position: Position,
): { phones: Annotation; syllable?: Timed } | undefined {
  const delivered = sentenceAt(session, uri, position);
  const path = delivered && session.corpus.deliveries.filesOf(pathOf(uri)).get(delivered.entry.id);
  if (!delivered || path === undefined) return undefined;
  const phones = session.corpus.annotation(path);
  const offset = delivered.source.offsetAt(position) - delivered.entry.start;
  const holds = (span: Span | undefined): boolean => !!span && span.start <= offset && offset < span.end;
  const syllable = JoinedGrid.of(phones, delivered.entry.text)?.syllables.find(
    ({ pinyin, characters }) =>
      holds(pinyin) || characters.some(({ start, tailEnd }) => holds({ start, end: tailEnd })),
  );
  return { phones, syllable };
}

async function quickFixes(session: Session, delivered: Delivered, range: Range): Promise<CodeAction[]> {
  const { sentenceProblems } = await import('../../service/delivery/fixes');
  const { source, entry } = delivered;
  const findings = session.analysis.results.of(source.path).filter((finding) => isOnLines(finding, range));
  return sentenceProblems(session.corpus, delivered).flatMap((problem) => {
    const { line, character } = source.positionAt(entry.start + problem.span.start);
    if (line < range.start.line || line > range.end.line) return [];
    const diagnostics = findings
      .filter((own) => own.rule === problem.rule && own.line === line + 1 && own.column === character + 1)
      .map((finding) => toDiagnostic(finding, session.uriOf(source.path)));
    return (problem.fixes?.() ?? []).flatMap((fix) => {
      if (!('edits' in fix)) return [];
      const edit = session.workspaceEdit(source, editsInText(entry, fix.edits));
      return { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred: fix.isSafe, edit };
    });
  });
}
