import { LRUCache } from 'lru-cache';
import type { Corpus } from '../../corpus/corpus';
import { SourceText } from '../../corpus/source-text';
import { readNotation, type Notation } from '../../melody/notation/notation';

export interface MelodyDocument {
  readonly source: SourceText;
  readonly notation: Notation;
}

const recentOf = (): LRUCache<string, { text: string; document: Promise<MelodyDocument> }> =>
  new LRUCache({ max: 4 });

/** A `.melody` file as the editor has it, or as it is on disk. One reading serves all requests about one text. */
export async function notationOf(corpus: Corpus, path: string): Promise<MelodyDocument> {
  const text = corpus.text(path);
  const recent = corpus.queries.ask(recentOf, corpus);
  const known = recent.get(path);
  if (known?.text === text) return known.document;
  const document = readNotation(text).then((notation) => ({ source: new SourceText(path, text), notation }));
  recent.set(path, { text, document });
  return document;
}
