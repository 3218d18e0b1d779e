import * as v from 'valibot';

export const REVIEW_FILE = 'intona-review.jsonl';
const VERSION = 1;
const HEADER = JSON.stringify({ intonaReview: VERSION });
/** What git leaves around two people's decisions. Both sides count, so the marks are just dropped. */
const CONFLICT_MARK = /^(<{7}|={7}|>{7}|\|{7})/;

const headerSchema = v.object({ intonaReview: v.number() });
const decisionSchema = v.object({
  /** From the review file's folder, with forward slashes. */
  file: v.string(),
  start: v.number(),
  end: v.number(),
  tier: v.string(),
  rule: v.string(),
  label: v.string(),
  /** What the model said, from which it learns how far to trust itself. */
  suggested: v.optional(v.string()),
  suspicion: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  /** The label was wrong, and has been replaced. */
  accepted: v.optional(v.boolean()),
});

/** Someone looked at a flag, and kept the label or accepted the fix. It names no line, because Praat rebuilds the text when it saves. */
export type Decision = v.InferOutput<typeof decisionSchema>;

export interface ReviewFile {
  readonly decisions: readonly Decision[];
  /** Lines that are not understood. They are written back as they are. */
  readonly strays: readonly { line: number; text: string }[];
  /** Set when a newer Intona wrote the file. */
  readonly newerVersion?: number;
}

export function parseReviewFile(text: string): ReviewFile {
  const decisions: Decision[] = [];
  const strays: { line: number; text: string }[] = [];
  let newerVersion: number | undefined;
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (line.trim() === '' || CONFLICT_MARK.test(line)) return;
    const value = parseLine(line);
    if (v.is(decisionSchema, value)) decisions.push(value);
    else if (!v.is(headerSchema, value)) strays.push({ line: index + 1, text: line });
    else if (value.intonaReview > VERSION) newerVersion = value.intonaReview;
  });
  return { decisions, strays, newerVersion };
}

/** One decision a line, sorted by file and time, so that git merges work on different files without conflict. */
export function formatReviewFile({ decisions, strays }: ReviewFile): string {
  const sorted = decisions.toSorted(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.start - b.start,
  );
  const lines = new Set([HEADER, ...sorted.map((decision) => JSON.stringify(decision))]);
  return `${[...lines, ...strays.map(({ text }) => text)].join('\n')}\n`;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
