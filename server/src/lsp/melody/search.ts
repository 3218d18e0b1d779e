import type { Range } from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import { contoursIn } from '../../melody/notation/editing';
import { WHOLE_FILE } from '../../melody/notation/lines';
import { parseUnit } from '../../melody/units';
import type { SimilarParams } from '../../protocol/melody';
import {
  type Example,
  exampleAt,
  exampleOfCode,
  exampleOfLine,
  measureFor,
  notationOf,
  patternHits,
  resolveSource,
  similarHits,
} from '../../service/melody';
import { itemAt } from '../../textgrid/locate';
import type { Session } from '../session';

export function registerMelodySearch(session: Session): void {
  const { router, corpus } = session;

  router.request('intona/similar', async ({ example: given, unit, measure }, work) => {
    const example = await exampleOf(session, given);
    const configured = measureFor(corpus, example.contour.path || (corpus.files.grid[0] ?? ''));
    return similarHits(
      corpus,
      unit ? { ...example, units: [parseUnit(unit)] } : example,
      measure ?? configured,
      work,
    );
  });

  router.request('intona/findPattern', ({ expression, uri }, work) =>
    patternHits(corpus, expression, uri ? corpus.text(session.pathOf(uri)) : '', work),
  );
}

async function exampleOf(session: Session, given: SimilarParams['example']): Promise<Example> {
  const { corpus } = session;
  if ('code' in given) return exampleOfCode(given.code);
  if ('place' in given)
    return exampleAt(corpus, session.pathOf(given.place.uri), given.place, given.place.tier);
  const path = session.pathOf(given.uri);
  return (corpus.isMelody(path) ? exampleInNotation : exampleInGrid)(corpus, path, given.selection);
}

/** The intervals from one end of the selection to the other or, outside any interval, the whole file. */
function exampleInGrid(corpus: Corpus, path: string, selection: Range): Promise<Example> {
  const annotation = corpus.annotation(path);
  const { start, end } = annotation.spanOf(selection);
  // A selection of whole lines ends at the start of the next one, which is no part of it.
  const last = start + annotation.text.slice(start, end).trimEnd().length;
  const [first, final = first] = [start, last].flatMap((offset) => {
    const place = itemAt(annotation.grid, offset);
    if (!place) return [];
    const { starts, ends } = annotation.grid.tiers[place.tier];
    return [{ tier: place.tier, start: starts[place.item], end: ends[place.item] }];
  });
  if (!first) return exampleAt(corpus, path, WHOLE_FILE);
  const range = { start: Math.min(first.start, final.start), end: Math.max(first.end, final.end) };
  return exampleAt(corpus, path, range, first.tier);
}

/** The selected part of a code, or else the line's source, or else its code. */
async function exampleInNotation(corpus: Corpus, path: string, selection: Range): Promise<Example> {
  const { source, notation } = await notationOf(corpus, path);
  const span = source.spanOf(selection);
  const [line] = contoursIn(notation, span);
  if (!line) throw new UserError('Put the cursor on a contour.');
  const selected = source.text.slice(
    Math.max(span.start, line.codeSpan.start),
    Math.min(span.end, line.codeSpan.end),
  );
  if (selected.trim() !== '' && selected !== line.code) return exampleOfCode(selected);
  const target = line.source === undefined ? undefined : resolveSource(corpus.workspace, path, line.source);
  return target ? exampleAt(corpus, target, line.range ?? WHOLE_FILE) : exampleOfLine(source, line);
}
