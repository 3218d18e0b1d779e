import { attempt } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import type { CompanionText, Passage } from '../../corpus/companion-text';
import type { Corpus } from '../../corpus/corpus';
import type { Finding } from '../../protocol/finding';
import type { Problem, RuleProblem } from '../../rules/rule';
import { isOn } from '../check/findings';
import { editsInText } from './place';

/** A passage's problems, with the spans of its whole text. */
export async function passageProblems(corpus: Corpus, passage: Passage): Promise<RuleProblem[]> {
  const { format, path } = passage.source;
  const placed = ({ span, fixes, message }: Problem): Problem => ({
    message,
    span: { start: passage.start + span.start, end: passage.start + span.end },
    fixes: () =>
      fixes?.().flatMap((fix) =>
        'edits' in fix ? { ...fix, edits: editsInText(passage, fix.edits) } : [],
      ) ?? [],
  });
  return (await format.rulesFor(passage.text, gridOf(corpus, passage)))
    .filter((rule) => isOn(rule, corpus.config(path)))
    .flatMap((rule) =>
      Array.from(rule.check(undefined), (problem) => ({ rule: rule.id, problem: placed(problem) })),
    );
}

/** The edits of every preferred fix for these findings of a text. Where two touch, the later waits for another run. */
export async function fixPassages(
  corpus: Corpus,
  source: CompanionText,
  findings: readonly Finding[],
  includeUnsafe: boolean,
): Promise<SpanEdit[]> {
  const all: SpanEdit[] = [];
  for (const passage of new Set(findings.flatMap(({ id = '' }) => source.passage(id) ?? []))) {
    const edits = (await passageProblems(corpus, passage))
      .flatMap(({ problem }) => problem.fixes?.()[0] ?? [])
      .flatMap((fix) => ((fix.isSafe || (includeUnsafe && !fix.isOffer)) && 'edits' in fix ? fix.edits : []))
      .sort((a, b) => a.start - b.start || a.end - b.end);
    const apart = edits.filter((edit, index) => index === 0 || edits[index - 1].end <= edit.start);
    all.push(...apart);
  }
  return all;
}

/** Undefined also for a grid that cannot be read, which has its own finding. */
export function gridOf(corpus: Corpus, { source, id }: Passage): Annotation | undefined {
  const path = corpus.companions.gridsOf(source.path).get(id);
  return path === undefined ? undefined : attempt(() => corpus.annotation(path));
}
