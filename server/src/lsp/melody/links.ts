import {
  DefinitionRequest,
  DocumentLinkRequest,
  DocumentLinkResolveRequest,
  Range,
  type DocumentLink,
  type Location,
} from 'vscode-languageserver';
import { attempt } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { uriOf } from '../../corpus/uris';
import { contoursIn } from '../../melody/notation/editing';
import { intervalLike, isGrid, resolveSource } from '../../service/melody';
import type { Session } from '../session';

interface LinkData {
  readonly path: string;
  readonly source?: string;
  readonly range?: TimeRange;
}

/** Finding a line takes reading the grid, so past this many a link finds its own when it is followed. */
const MOST_EAGER_LINKS = 100;
const MOST_LINKS = 20_000;

/** Leads from a contour's source to its interval. */
export function registerSourceLinks(session: Session): void {
  const { router, corpus } = session;
  const resolved = (link: DocumentLink): DocumentLink => {
    const location = link.target ? undefined : locate(corpus, link.data as LinkData);
    if (!location) return link;
    const { line, character } = location.range.start;
    return { ...link, target: line === 0 ? location.uri : `${location.uri}#L${line + 1},${character + 1}` };
  };

  session.onNotation(DocumentLinkRequest.type, ({ source: text, notation }) => {
    const links = notation.contours.slice(0, MOST_LINKS).flatMap(({ source, range, sourceSpan }) => {
      const data = { path: text.path, source, range };
      return sourceSpan ? { range: text.rangeOf(sourceSpan), tooltip: 'Open the source', data } : [];
    });
    return links.length > MOST_EAGER_LINKS ? links : links.map(resolved).filter(({ target }) => target);
  });
  router.answer(DocumentLinkResolveRequest.method, resolved);

  session.onNotation(DefinitionRequest.type, ({ source, notation }, { position }) => {
    const offset = source.offsetAt(position);
    const lines = contoursIn(notation, { start: offset, end: offset });
    return lines.flatMap((line) => locate(corpus, { ...line, path: source.path }) ?? []);
  });
}

function locate(corpus: Corpus, { path, source, range }: LinkData): Location | undefined {
  const target = source === undefined ? undefined : resolveSource(corpus.workspace, path, source);
  if (!target) return undefined;
  const top = { uri: uriOf(target), range: Range.create(0, 0, 0, 0) };
  if (!range || !isGrid(target)) return top;
  const annotation = attempt(() => corpus.annotation(target));
  const span = annotation && intervalLike(annotation.grid, range);
  return span ? { ...top, range: annotation.rangeOf(span) } : top;
}
