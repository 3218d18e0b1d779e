import type { SpanEdit } from '../../base/span';
import type { Delivered } from '../../corpus/delivery/deliveries';
import type { SentenceEntry } from '../../corpus/delivery/prosody-text';
import type { Finding } from '../../protocol/finding';

/** Moves a finding in a sentence to where that sentence stands in its prosody text now. */
export function placeInText(finding: Finding, { source, entry }: Delivered): Finding {
  return {
    ...finding,
    isInSentence: undefined,
    file: source.path,
    id: entry.id,
    line: finding.line + entry.line,
    endLine: finding.endLine + entry.line,
    related: finding.related?.map((place) => ({ ...place, line: place.line + entry.line })),
  };
}

/** Edits of a sentence as edits of its text. */
export function editsInText(entry: SentenceEntry, edits: readonly SpanEdit[]): SpanEdit[] {
  return edits.map(({ start, end, text }) => ({ start: entry.start + start, end: entry.start + end, text }));
}
