import type { SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { Delivered } from '../../corpus/delivery/deliveries';
import type { ProsodyText } from '../../corpus/delivery/prosody-text';
import type { Finding } from '../../protocol/finding';
import { sentenceRules } from '../../rules/delivery';
import type { Problem } from '../../rules/rule';
import { isOn } from '../check/findings';
import { editsInText } from './place';
import { sentenceContext } from './sentence-context';

/** A sentence's problems, with spans that count from its start. */
export function sentenceProblems(
  corpus: Corpus,
  { source, entry }: Delivered,
): (Problem & { rule: string })[] {
  const context = sentenceContext(entry.text, phonesOf(corpus, { source, entry }));
  const rules = sentenceRules.filter((rule) => isOn(rule, corpus.config(source.path)));
  return context
    ? rules.flatMap((rule) => [...rule.check(context)].map((problem) => ({ ...problem, rule: rule.id })))
    : [];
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

function phonesOf(corpus: Corpus, { source, entry }: Delivered): Annotation | undefined {
  const path = corpus.deliveries.filesOf(source.path).get(entry.id);
  try {
    return path === undefined ? undefined : corpus.annotation(path);
  } catch {
    // The unreadable file has its own finding.
    return undefined;
  }
}
