/** A stretch of a text in UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface SpanEdit extends Span {
  readonly text: string;
}

/** Whether an offset is in a span or at either of its ends. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function replace(span: Span, text: string): SpanEdit {
  return { start: span.start, end: span.end, text };
}

export function insert(offset: number, text: string): SpanEdit {
  return { start: offset, end: offset, text };
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly SpanEdit[]): string {
  const parts: string[] = [];
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < copied) throw new Error(`Edits overlap at offset ${edit.start}`);
    parts.push(text.slice(copied, edit.start), edit.text);
    copied = edit.end;
  }
  parts.push(text.slice(copied));
  return parts.join('');
}

/** One edit that turns a text into another, without their common start and end. Never splits a CRLF or a surrogate pair. */
export function editBetween(before: string, after: string): SpanEdit {
  const isInsidePair = (offset: number): boolean =>
    /^(\r\n|[\ud800-\udbff].)$/s.test(before.slice(offset - 1, offset + 1));
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  if (isInsidePair(head)) head--;
  while (tail < shortest - head && before[before.length - 1 - tail] === after[after.length - 1 - tail])
    tail++;
  if (tail > 0 && isInsidePair(before.length - tail)) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
