import { HoverRequest } from 'vscode-languageserver';
import { messageOf } from '../../base/errors';
import { pathOf } from '../../corpus/uris';
import { contoursIn } from '../../melody/notation/editing';
import { contourHover, melodyLibrary, melodySection, notationOf, prepareHovers } from '../../service/melody';
import { addHoverSection } from '../hover';
import { registerNotationEditing } from '../melody/editing';
import { registerSourceLinks } from '../melody/links';
import { registerPatterns } from '../melody/patterns';
import { registerMelodySearch } from '../melody/search';
import type { Session } from '../session';

/** A file is indexed again once typing has paused for this long, and for 1 ms more for every 5 kB. */
const TYPING_PAUSE_MS = 200;
const CHARACTERS_PER_MS = 5000;

export function registerMelody(session: Session): void {
  const { router, corpus, background, rechecker } = session;
  background.afterSurvey.push(async (survey, work) => {
    await melodyLibrary(corpus).build(survey, work);
  });
  followEdits(session);

  addHoverSection(session, (annotation, place) =>
    rechecker.listens ? melodySection(corpus, annotation, place) : undefined,
  );
  router.provide(HoverRequest.type, 'melody', async ({ textDocument: { uri }, position }) => {
    const { source, notation } = await notationOf(corpus, pathOf(uri));
    const offset = source.offsetAt(position);
    const [line] = contoursIn(notation, { start: offset, end: offset });
    const value =
      line && (await contourHover(corpus, source, rechecker.listens ? line : { ...line, source: undefined }));
    return value
      ? { range: source.rangeOf(line), contents: { kind: 'markdown' as const, value } }
      : undefined;
  });

  registerNotationEditing(session);
  registerPatterns(session);
  registerSourceLinks(session);
  registerMelodySearch(session);
}

function followEdits(session: Session): void {
  const { documents, corpus, rechecker, connection } = session;
  const timers = new Map<string, NodeJS.Timeout>();
  const follow = async (path: string): Promise<void> => {
    timers.delete(path);
    if (!rechecker.listens) return;
    if (corpus.isOpen(path) && !corpus.isMelody(path)) await prepareHovers(corpus, corpus.annotation(path));
    await melodyLibrary(corpus).follow(path);
  };
  const schedule = (uri: string, length: number): void => {
    if (session.languageOf(uri) === 'prosody') return;
    const path = pathOf(uri);
    const warn = (error: unknown): void =>
      connection.console.warn(`${path} is not indexed: ${messageOf(error)}`);
    clearTimeout(timers.get(path));
    timers.set(
      path,
      setTimeout(() => follow(path).catch(warn), TYPING_PAUSE_MS + length / CHARACTERS_PER_MS),
    );
  };
  documents.onDidChangeContent(({ document }) => schedule(document.uri, document.getText().length));
  documents.onDidClose(({ document }) => schedule(document.uri, 0));
}
