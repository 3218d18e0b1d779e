import type { Span } from '../../base/span';
import type { TextForm, Tier } from '../grid';
import { isBlank, skipBlanksBack } from '../lines';

/** A token with the end of the one before it: headings and keys stand in between. */
export interface Field extends Span {
  readonly gapStart: number;
}

export interface TierHead {
  readonly kind: 'interval' | 'point';
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly classSpan: Field;
  readonly nameSpan: Span;
  readonly startTimeSpan: Span;
  readonly endTimeSpan: Span;
  readonly countSpan: Span | undefined;
}

/** An item's offsets: the end of the token before it, its first token's start, then its three spans. */
const [GAP, FIRST, START, END, LABEL, STRIDE] = [0, 1, 2, 4, 6, 8];
export const OFFSETS_PER_ITEM = STRIDE;
const NO_OFFSETS = new Int32Array();
const POOL_LENGTH = 8192;
let pool = NO_OFFSETS;

/** Short arrays are cut from a larger one, as allocating each would cost more than reading its tier. */
function newOffsets(length: number): Int32Array<ArrayBuffer> {
  if (length > POOL_LENGTH / 4) return new Int32Array(length);
  if (length > pool.length) pool = new Int32Array(POOL_LENGTH);
  const offsets = pool.subarray(0, length);
  pool = pool.subarray(length);
  return offsets;
}

const LONGEST_SHARED = 8;
const recentLabels = new Array<string>(2 ** 15).fill('');

/** A corpus repeats a few thousand labels. As the same string each time, they take no memory and are looked up faster. */
function sharedSlice(text: string, start: number, end: number): string {
  if (end - start > LONGEST_SHARED) return text.slice(start, end);
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
  const slot = hash >>> 17;
  const known = recentLabels[slot];
  let isKnown = known.length === end - start;
  for (let at = start; isKnown && at < end; at++)
    isKnown = known.charCodeAt(at - start) === text.charCodeAt(at);
  return isKnown ? known : (recentLabels[slot] = text.slice(start, end));
}

/** A tier as the reader fills it. Offsets lie in one flat array, and spans are made only when asked for. */
export class TextTier implements Tier {
  readonly kind: 'interval' | 'point';
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly classSpan: Field;
  readonly nameSpan: Span;
  readonly startTimeSpan: Span;
  readonly endTimeSpan: Span;
  readonly countSpan: Span | undefined;
  readonly starts: number[] = [];
  readonly ends: number[];
  readonly labels: string[] = [];
  numberedInOrder = 0;
  private offsets = NO_OFFSETS;

  constructor(
    private readonly text: string,
    private readonly form: TextForm,
    readonly index: number,
    head: TierHead,
  ) {
    this.kind = head.kind;
    this.name = head.name;
    this.start = head.start;
    this.end = head.end;
    this.classSpan = head.classSpan;
    this.nameSpan = head.nameSpan;
    this.startTimeSpan = head.startTimeSpan;
    this.endTimeSpan = head.endTimeSpan;
    this.countSpan = head.countSpan;
    this.ends = head.kind === 'point' ? this.starts : [];
  }

  /** Makes room for this many more items. */
  reserve(count: number): void {
    const length = (this.labels.length + count) * STRIDE;
    if (length <= this.offsets.length) return;
    const offsets = newOffsets(Math.max(length, 2 * this.offsets.length));
    offsets.set(this.offsets);
    this.offsets = offsets;
  }

  /** Adds items whose labels stand in the text as they are, from two times and a row of offsets each. */
  addItems(count: number, times: Float64Array, offsets: Int32Array): void {
    const { text, starts, ends, labels } = this;
    this.reserve(count);
    this.offsets.set(offsets.subarray(0, count * STRIDE), labels.length * STRIDE);
    for (let item = 0, label = LABEL; item < count; item++, label += STRIDE) {
      starts.push(times[2 * item]);
      if (ends !== starts) ends.push(times[2 * item + 1]);
      labels.push(sharedSlice(text, offsets[label] + 1, offsets[label + 1] - 1));
    }
  }

  /** Any other item is added in steps: `beginItem`, `addStart`, `addEnd` for an interval, and `addLabel`. */
  beginItem(gapStart: number, firstToken: number): void {
    this.reserve(1);
    this.note(GAP, gapStart, firstToken);
  }

  addStart(time: number, { start, end }: Span): void {
    this.starts.push(time);
    this.note(START, start, end);
    this.note(END, start, end);
  }

  addEnd(time: number, { start, end }: Span): void {
    this.ends.push(time);
    this.note(END, start, end);
  }

  addLabel(label: string, { start, end }: Span): void {
    this.note(LABEL, start, end);
    this.labels.push(label);
  }

  /** Takes back the steps of an item that got no label. */
  abandonItem(): void {
    this.starts.length = this.ends.length = this.labels.length;
  }

  /** Takes back the last item, and gives the end of the token before it. */
  removeLast(): number {
    this.labels.pop();
    this.numberedInOrder = Math.min(this.numberedInOrder, this.labels.length);
    this.abandonItem();
    return this.offsets[this.labels.length * STRIDE + GAP];
  }

  private note(field: number, first: number, second: number): void {
    const position = this.labels.length * STRIDE + field;
    this.offsets[position] = first;
    this.offsets[position + 1] = second;
  }

  get span(): Span {
    const { classSpan, labels } = this;
    const hasItems = labels.length > 0 && this.form !== 'chronological';
    const last = hasItems ? this.labelSpan(labels.length - 1) : (this.countSpan ?? this.endTimeSpan);
    return { start: this.headingStart(classSpan.gapStart, classSpan.start, this.numberSpan), end: last.end };
  }

  get numberSpan(): Span | undefined {
    return this.headingNumber(this.classSpan.gapStart, this.classSpan.start);
  }

  itemNumberSpan(item: number): Span | undefined {
    const first = this.offsets[item * STRIDE + FIRST];
    if (this.form !== 'chronological') return this.headingNumber(this.offsets[item * STRIDE + GAP], first);
    const word = /^\S*/.exec(this.text.slice(first, this.startSpan(item).start))?.[0] ?? '';
    return { start: first, end: first + word.length };
  }

  itemSpan(item: number): Span {
    const [gapStart, first] = [this.offsets[item * STRIDE + GAP], this.offsets[item * STRIDE + FIRST]];
    const { end } = this.labelSpan(item);
    if (this.form !== 'chronological') {
      return { start: this.headingStart(gapStart, first, this.headingNumber(gapStart, first)), end };
    }
    // Praat heads each item with its tier's name, in a comment.
    const comment = /(?<=[\r\n])! [^\r\n]*:[ \t]*(?:\r\n?|\n)$/.exec(this.text.slice(gapStart, first));
    return { start: first - (comment?.[0].length ?? 0), end };
  }

  startSpan(item: number): Span {
    return this.spanAt(item * STRIDE + START);
  }

  endSpan(item: number): Span {
    return this.spanAt(item * STRIDE + END);
  }

  labelSpan(item: number): Span {
    return this.spanAt(item * STRIDE + LABEL);
  }

  private spanAt(position: number): Span {
    return { start: this.offsets[position], end: this.offsets[position + 1] };
  }

  /** The digits of the last `[n]` between two tokens, if a heading's word stands before it. */
  private headingNumber(gapStart: number, tokenStart: number): Span | undefined {
    const { text } = this;
    for (let end = tokenStart - 1; end > gapStart; end--) {
      if (text.charCodeAt(end) !== 0x5d) continue;
      let start = end;
      while (text.charCodeAt(start - 1) >= 0x30 && text.charCodeAt(start - 1) <= 0x39) start--;
      if (start === end || text.charCodeAt(start - 1) !== 0x5b) continue;
      const wordEnd = skipBlanksBack(text, start - 1);
      const isHeading =
        text.endsWith('intervals', wordEnd) ||
        text.endsWith('points', wordEnd) ||
        text.endsWith('item', wordEnd);
      if (isHeading) return { start, end };
    }
    return undefined;
  }

  /** Where the heading begins or, without one, the key of the first token or the token itself. */
  private headingStart(gapStart: number, tokenStart: number, number: Span | undefined): number {
    const { text } = this;
    let at = skipBlanksBack(text, number ? number.start - 1 : tokenStart);
    if (!number) {
      if (text[at - 1] !== '=') return tokenStart;
      at--;
      while (at > gapStart && isBlank(text.charCodeAt(at - 1))) at--;
    }
    while (at > gapStart && text[at - 1] >= 'a' && text[at - 1] <= 'z') at--;
    return at;
  }
}

const TIER_KINDS = new Map<string, TierHead['kind']>([
  ['IntervalTier', 'interval'],
  ['TextTier', 'point'],
  ['MarkTier', 'point'],
]);

/** Undefined for a class that Praat does not know. A class may name its version, and only version 0 exists. */
export function kindOfClass(className: string): TierHead['kind'] | undefined {
  return TIER_KINDS.get(className) ?? TIER_KINDS.get(className.replace(/ 0$/, ''));
}
