import { UserError } from '../../base/errors';
import { applyEdits, type SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { Delivered } from '../../corpus/delivery/deliveries';
import type { ProsodyText, SentenceEntry } from '../../corpus/delivery/prosody-text';
import type { Finding } from '../../protocol/finding';
import { sentenceRules } from '../../rules/delivery';
import type { Problem } from '../../rules/rule';
import { encodeText } from '../../textgrid/file';
import { isOn } from '../check/findings';
import { sentenceContext } from './sentence-context';

/** A sentence's problems, with spans that count from its start. */
export function sentenceProblems(corpus: Corpus, { source, entry }: Delivered): (Problem & { rule: string })[] {
  const context = sentenceContext(entry.text, phonesOf(corpus, { source, entry }));
  const rules = sentenceRules.filter((rule) => isOn(rule, corpus.config(source.path)));
  return context
    ? rules.flatMap((rule) => [...rule.check(context)].map((problem) => ({ ...problem, rule: rule.id })))
    : [];
}

/** Edits of a sentence as edits of its text. */
export function editsInText(entry: SentenceEntry, edits: readonly SpanEdit[]): SpanEdit[] {
  return edits.map(({ start, end, text }) => ({ start: entry.start + start, end: entry.start + end, text }));
}

/** The edits of every preferred fix for these findings of a text. Where two touch, the later waits for another run. */
export function fixSentences(
  corpus: Corpus,
  source: ProsodyText,
  findings: readonly Finding[],
  includeUnsafe: boolean,
): SpanEdit[] {
  const entries = new Set(findings.flatMap(({ id }) => (id === undefined ? [] : (source.entry(id) ?? []))));
  return [...entries].flatMap((entry) => {
    const edits = sentenceProblems(corpus, { source, entry })
      .flatMap((problem) => problem.fixes?.()[0] ?? [])
      .flatMap((fix) => ((fix.isSafe || (includeUnsafe && !fix.isOffer)) && 'edits' in fix ? fix.edits : []))
      .sort((a, b) => a.start - b.start || a.end - b.end);
    return editsInText(
      entry,
      edits.filter((edit, index) => index === 0 || edits[index - 1].end <= edit.start),
    );
  });
}

/** Changes a closed prosody text in its own encoding. Refuses if the file is no longer `source`. */
export function saveProsodyText(corpus: Corpus, source: ProsodyText, edits: readonly SpanEdit[]): void {
  corpus.refuseFaultyConfig(source.path);
  const bytes = encodeText(applyEdits(source.text, edits), source.storing);
  if (corpus.deliveries.onDisk(source.path).text !== source.text)
    throw new UserError('it was changed by another program meanwhile');
  corpus.workspace.write(source.path, bytes);
}

function phonesOf(corpus: Corpus, { source, entry }: Delivered): Annotation | undefined {
  const path = corpus.deliveries.filesOf(source.path).get(entry.id);
  try {
    return path === undefined ? undefined : corpus.annotation(path);
  } catch {
    // The unreadable file has its own finding.
    return undefined;
  }
}
