import { UserError } from '../../base/errors';
import { firstWhere } from '../../base/numbers';
import { replace, type Span, type SpanEdit } from '../../base/span';
import type { Grid, TextForm, Tier } from '../grid';
import { endOfLine, isLineBreak, lineEndOf, skipBlanks, skipBlanksBack, skipLineBreakBack } from '../lines';
import { formatNumber, quote } from '../spelling';
import type { Speller } from '../write';

const PLAIN_NUMBER = /^-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?$/;

/** The habits of one text: its line ends, its spellings of times, and where a new line can go. */
export class TextLayout {
  readonly text: string;
  readonly lineEnd: string;
  readonly form: TextForm;

  constructor(readonly grid: Grid) {
    if (grid.form === 'foreign')
      throw new UserError('Only a TextGrid can be changed. Convert the file first.');
    this.form = grid.form;
    this.text = grid.text;
    this.lineEnd = lineEndOf(grid.text);
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  /** Spells a time as the text does already, on this tier or else on another. */
  speller(tier?: Tier): Speller {
    const tiers = tier ? [tier, ...this.grid.tiers] : this.grid.tiers;
    return (time) => {
      for (const each of tiers) {
        const span = spanOfTime(each, time);
        const spelling = span && this.slice(span);
        if (spelling && spelling.length <= 40 && PLAIN_NUMBER.test(spelling)) return spelling;
      }
      return formatNumber(time);
    };
  }

  quote(label: string): string {
    return quote(label, this.lineEnd);
  }

  /** Praat's lines, with this text's line ends. */
  withLineEnds(lines: string): string {
    return this.lineEnd === '\n' ? lines : lines.replace(/\r?\n/g, this.lineEnd);
  }

  replaceValue(span: Span, spelling: string): SpanEdit {
    if (span.start === span.end)
      throw new UserError('A value is missing from the file here: mend that first.');
    return replace(span, spelling);
  }

  /** Where something can follow the token that ends here: past the comment on its line, if there is one. */
  after(tokenEnd: number): number {
    const rest = skipBlanks(this.text, tokenEnd);
    return this.text[rest] === '!' || this.isLineEnd(rest) ? endOfLine(this.text, rest) : tokenEnd;
  }

  isLineEnd(offset: number): boolean {
    return offset >= this.text.length || isLineBreak(this.text.charCodeAt(offset));
  }

  /** The line break and indent before something that opens a line; otherwise a line break. */
  leadOf(start: number): string {
    const indentStart = skipBlanksBack(this.text, start);
    const breakStart = skipLineBreakBack(this.text, indentStart);
    return breakStart < indentStart ? this.text.slice(breakStart, start) : this.lineEnd;
  }

  /** Removes the span, and its lines if nothing else stands on them. */
  remove(span: Span, withBlankLine = false): SpanEdit {
    const [indentStart, end] = [skipBlanksBack(this.text, span.start), skipBlanks(this.text, span.end)];
    const start = skipLineBreakBack(this.text, indentStart);
    if (start === indentStart || !this.isLineEnd(end)) return replace(span, '');
    return { start: withBlankLine ? skipLineBreakBack(this.text, start) : start, end, text: '' };
  }
}

function spanOfTime(tier: Tier, time: number): Span | undefined {
  const item = firstWhere(tier.labels.length, (index) => tier.starts[index] >= time);
  if (Object.is(tier.starts[item], time)) return tier.startSpan(item);
  if (Object.is(tier.ends[item - 1], time)) return tier.endSpan(item - 1);
  if (Object.is(tier.start, time)) return tier.startTimeSpan;
  return Object.is(tier.end, time) ? tier.endTimeSpan : undefined;
}
