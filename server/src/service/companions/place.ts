import type { SpanEdit } from '../../base/span';
import type { Passage } from '../../corpus/companion-text';
import type { Finding } from '../../protocol/finding';

/** Moves a finding in a passage to where that passage stands in its text now. */
export function placeInCompanion(finding: Finding, { source, id, line }: Passage): Finding {
  return {
    ...finding,
    isInPassage: undefined,
    file: source.path,
    id,
    line: finding.line + line,
    endLine: finding.endLine + line,
    related: finding.related?.map((place) => ({ ...place, line: place.line + line })),
  };
}

/** Edits of a passage as edits of its text. */
export function editsInText(passage: Passage, edits: readonly SpanEdit[]): SpanEdit[] {
  return edits.map(({ start, end, text }) => ({
    start: passage.start + start,
    end: passage.start + end,
    text,
  }));
}
