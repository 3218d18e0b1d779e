import { insert, replace, type Span } from '../../base/span';
import { countOf } from '../../base/units';
import type { SyntaxFault, TextForm } from '../grid';
import { lineEndOf } from '../lines';
import { mention, quote } from '../spelling';
import { tierComment } from '../write';
import { CONFLICT_MARKER, FieldReader, type Found, type Wanted } from './fields';
import type { LenientScanner } from './lenient-scanner';
import { PlainItems } from './plain-items';
import { recoverItem } from './recover-item';
import { countOfWord, isExistsFlag, type Body } from './strict';
import { kindOfClass, TextTier, type TierHead } from './text-tier';

const START: Wanted = { keys: ['xmin'], name: 'start time' };
const END: Wanted = { keys: ['xmax'], name: 'end time' };
const COUNT: Wanted = { keys: ['size'], name: 'count' };
const CLASS: Wanted = { keys: ['class'], name: 'tier class' };
const NAME: Wanted = { keys: ['name'], name: 'tier name' };
const SECOND_HEADER = /"ooTextFile[^"]*"\s*(?:Object class *= *)?"|"Praat chronological TextGrid/y;
const TIME_AND_LABEL = /\d\s+(?:\w+ = )?"/;

interface Count {
  readonly value: number;
  readonly span: Span;
  readonly isMissing?: boolean;
}

/** Reads a text that Praat refuses or reads only in part. It goes by the shape of the tokens, not by the counts. */
export class Recovery {
  private readonly fields: FieldReader;
  private readonly plainItems: PlainItems;
  private tiers: TextTier[] = [];
  private declaredTierCount = 0;
  private skippedTierCount = 0;

  constructor(
    private readonly scanner: LenientScanner,
    private readonly form: TextForm,
  ) {
    scanner.hasKeys = form === 'long';
    this.fields = new FieldReader(scanner);
    this.plainItems = new PlainItems(scanner.text);
  }

  get faults(): SyntaxFault[] {
    const faults = this.scanner.faults.concat(this.fields.faults);
    // Both sides of git's conflict are in the text, so any other fault may be due to that, and any repair wrong.
    const conflicts = faults.filter(({ span }) => this.scanner.text.startsWith(CONFLICT_MARKER, span.start));
    if (conflicts.length > 0) return conflicts;
    if (!faults.some(({ kind }) => kind === 'missing-value' || kind === 'unexpected-value')) return faults;
    const asGuess = (fault: SyntaxFault): SyntaxFault =>
      fault.kind.endsWith('-count') && fault.repair
        ? { ...fault, repair: { ...fault.repair, isSafe: false } }
        : fault;
    return faults.map(asGuess);
  }

  /** Reads the whole grid. */
  read(): Body {
    const { scanner, fields, tiers } = this;
    scanner.next();
    const start = fields.number(START, () => 0);
    const end = this.isAtFlag()
      ? fields.missingNumber(END, this.lastTime())
      : fields.number(END, () => this.lastTime());
    const hasTiers = this.form === 'chronological' || this.readFlag();
    const count = hasTiers ? this.readCount() : { value: 0, span: end.span, isMissing: true };
    this.declaredTierCount = count.value;
    this.readTiers(start.value, end.value, count);
    const [startTimeSpan, endTimeSpan, countSpan] = [start.span, end.span, count.span];
    return { start: start.value, end: end.value, tiers, startTimeSpan, endTimeSpan, countSpan };
  }

  /** Reads on from where Praat stops: more items of the last tier, more tiers, or other text. */
  readOn(accepted: Body): Body {
    const last = accepted.tiers.at(-1);
    this.tiers = accepted.tiers;
    this.declaredTierCount = accepted.tiers.length;
    this.scanner.next();
    if (last?.countSpan) this.readItems(last, { value: last.labels.length, span: last.countSpan });
    this.readTiers(accepted.start, accepted.end, { value: this.declaredTierCount, span: accepted.countSpan });
    return accepted;
  }

  private readTiers(start: number, end: number, count: Count): void {
    const { scanner, fields, tiers } = this;
    while (scanner.kind !== 'end' && !this.isAtTrailingText()) {
      if (scanner.kind === 'string') this.readTier(start, end);
      else if (this.form === 'chronological' && scanner.kind === 'number') this.readChronologicalItem();
      else fields.skip('a tier');
    }
    if (scanner.kind !== 'end') this.reportTrailingText();
    const found = tiers.length + this.skippedTierCount;
    this.checkCount('tier-count', count, found, 'tier', this.form !== 'chronological');
  }

  private isAtFlag(): boolean {
    return this.scanner.kind === 'flag' && /^<(?:exists|absent)>$/i.test(this.scanner.word);
  }

  /** The first tier's end stands in for the grid's. */
  private lastTime(): number {
    const { scanner } = this;
    return scanner.peek(() => {
      while (scanner.kind !== 'string' && scanner.kind !== 'end') scanner.next();
      while (scanner.kind === 'string') scanner.next();
      return scanner.next() === 'number' ? scanner.value : 0;
    });
  }

  /** Tells whether a count of tiers follows. */
  private readFlag(): boolean {
    const { scanner, fields } = this;
    if (scanner.kind !== 'flag' && scanner.peek(() => scanner.next() === 'flag')) fields.skip('<exists>');
    const { span, word, gapStart, hasKeys, text } = scanner;
    const isFlag = scanner.kind === 'flag';
    if (isFlag) scanner.next();
    if (isFlag && isExistsFlag(word)) return true;

    const hasTiers = scanner.kind !== 'end';
    const lineEnd = lineEndOf(text);
    const flag = hasTiers ? '<exists>' : `<exists>${lineEnd}${hasKeys ? 'size = ' : ''}0`;
    const key = /(?<=^[^!]*)tiers\?/.exec(text.slice(gapStart, Math.min(span.start, gapStart + 200)));
    let edit = replace(span, flag);
    if (!isFlag && key) edit = insert(gapStart + key.index + key[0].length, ` ${flag}`);
    else if (!isFlag) edit = insert(gapStart, `${lineEnd}${hasKeys ? 'tiers? ' : ''}${flag}`);
    let message = 'Praat refuses the file: <exists> must follow the end time';
    if (/^<[aA]bsent>$/.test(word))
      message = 'Praat crashes on <absent>: a grid without tiers needs <exists> and a count of 0';
    else if (isFlag) message = `Praat refuses the file: ${mention(word)} must be <exists>`;
    // The flag has no place until the times before it are there.
    const repair =
      !isFlag && fields.followsMissingValue
        ? undefined
        : { title: 'Write <exists>', isSafe: hasTiers || /^<absent>$/i.test(word), edits: [edit] };
    fields.faults.push({ kind: 'tiers-flag', span: edit, message, repair });
    return hasTiers;
  }

  /** A missing count is written as 0, and the repair of wrong counts then sets it. */
  private readCount(): Found<number> {
    const count = this.fields.number(COUNT, () => 0);
    return { ...count, value: countOfWord(this.scanner.text.slice(count.span.start, count.span.end)) };
  }

  private readTier(gridStart: number, gridEnd: number): void {
    const { scanner, fields, form } = this;
    if (!kindOfClass(scanner.label) && !fields.isAtTier()) return fields.skip('a tier or an item');
    const className = fields.string(CLASS);
    const name = fields.string(NAME);
    const start = fields.number(START, () => gridStart);
    const end = fields.number(END, () => gridEnd);
    const count = form === 'chronological' ? undefined : this.readCount();
    const kind = kindOfClass(className.value) ?? this.mendClass(className);
    if (!kind) {
      while (scanner.kind === 'number') scanner.next();
      this.skippedTierCount++;
      return;
    }
    const tier = new TextTier(scanner.text, form, this.tiers.length, {
      kind,
      name: name.value,
      start: start.value,
      end: end.value,
      classSpan: className.span,
      nameSpan: name.span,
      startTimeSpan: start.span,
      endTimeSpan: end.span,
      countSpan: count?.span,
    });
    this.tiers.push(tier);
    if (count) this.readItems(tier, count);
  }

  private readItems(tier: TextTier, count: Count): void {
    const { scanner, fields } = this;

    while (scanner.kind !== 'end' && !fields.isAtTier() && !this.isAtSecondHeader()) {
      if (tier.labels.length >= count.value && this.isAtTrailingText(tier)) break;
      this.readPlainItems(tier);
      recoverItem(fields, tier);
    }
    this.checkCount(
      'item-count',
      count,
      tier.labels.length,
      tier.kind,
      this.tiers.length >= this.declaredTierCount,
    );
  }

  /** All of a run but its last item, which may be the start of a fault. */
  private readPlainItems(tier: TextTier): void {
    const { scanner } = this;
    const countBefore = tier.labels.length;
    this.plainItems.read(tier, scanner.gapStart, Infinity);
    if (tier.labels.length > countBefore) scanner.rewind(tier.removeLast());
  }

  /** The kind that an unknown class stands for, going by its name or else by its first item. */
  private mendClass({ value: name, span, isMissing }: Found<string>): TierHead['kind'] | undefined {
    const { scanner, fields } = this;
    if (/^(?:Pitch|Intensity|Duration|Amplitude)Tier$/.test(name)) {
      const message = `A ${name} has no place in a TextGrid: Praat loads it, but cannot show or edit it as a tier`;
      fields.faults.push({ kind: 'tier-class', span, message });
      return undefined;
    }
    const hasOneTime = scanner.peek(() => scanner.kind === 'number' && scanner.next() === 'string');
    const isPoint = /point|text|mark/i.test(name) || (!/interval/i.test(name) && hasOneTime);
    const right = quote(isPoint ? 'TextTier' : 'IntervalTier');
    if (!isMissing) {
      fields.faults.push({
        kind: 'tier-class',
        span,
        message: `Praat refuses the file: it knows no tier class ${mention(name)}, only "IntervalTier" and "TextTier"`,
        repair: { title: `Write ${right}`, isSafe: true, edits: [replace(span, right)] },
      });
    }
    return isPoint ? 'point' : 'interval';
  }

  private readChronologicalItem(): void {
    const { scanner, fields } = this;
    const { span, gapStart, word } = scanner;
    const tier: TextTier | undefined = this.tiers[countOfWord(word) - 1];
    scanner.next();
    if (tier) return recoverItem(fields, tier, { ...span, gapStart });
    const message = `Praat refuses the file: this item names tier ${mention(word)}, and the grid has ${countOf(this.tiers.length, 'tier')}`;
    const heading = scanner.text.slice(gapStart, span.start).trim();
    const named = this.tiers.find(({ name }) => tierComment(name) === heading);
    if (named) {
      const edits = [replace(span, String(named.index + 1))];
      const repair = { title: `Put it on ${mention(named.name)}, as its comment says`, isSafe: false, edits };
      fields.faults.push({ kind: 'unexpected-value', span, message, repair });
      return recoverItem(fields, named, { ...span, gapStart });
    }
    while (scanner.kind === 'number') scanner.next();
    const end = scanner.kind === 'string' ? fields.take('').span.end : scanner.gapStart;
    const comment = scanner.text.slice(span.start, end).replace(/[\r\n]+/g, ' ');
    fields.faults.push({
      kind: 'unexpected-value',
      span,
      message,
      repair: {
        title: 'Make the item a comment',
        isSafe: false,
        edits: [replace({ start: span.start, end }, `! ${comment}${lineEndOf(scanner.text)}`)],
      },
    });
  }

  private isAtSecondHeader(): boolean {
    const { text, start, key } = this.scanner;
    SECOND_HEADER.lastIndex = start;
    return (
      SECOND_HEADER.test(text) && key === undefined && /[\r\n=\ufeff] ?$/.test(text.slice(start - 2, start))
    );
  }

  /** All that was declared has been read, and what follows is neither a tier nor an item of `tier`. */
  private isAtTrailingText(tier?: TextTier): boolean {
    const { scanner } = this;
    if (this.isAtSecondHeader()) return true;
    if (this.form === 'chronological' || this.tiers.length < this.declaredTierCount) return false;
    if (this.fields.isAtTier() || (tier && scanner.key)) return false;
    // A stray token may stand before more items.
    return scanner.peek(() => {
      for (let looked = 0; looked < 6 && scanner.kind !== 'end'; looked++) {
        const wasNumber = scanner.kind === 'number';
        if (scanner.next() === 'string' && ((wasNumber && tier) || kindOfClass(scanner.label))) return false;
      }
      return true;
    });
  }

  private reportTrailingText(): void {
    const { scanner } = this;
    const isSecondGrid = this.isAtSecondHeader();
    const span: Span = { start: scanner.start, end: scanner.end };
    scanner.forgetFaultsFrom(scanner.gapStart);
    const rest = { start: scanner.start, end: scanner.text.trimEnd().length };
    const text = scanner.text.slice(rest.start, rest.end);
    const comments = text.replace(/^(?=.)/gm, '! ');
    const isHarmless = !isSecondGrid && !TIME_AND_LABEL.test(text);
    this.fields.faults.push({
      kind: 'trailing-text',
      span,
      message: isSecondGrid
        ? 'A second file begins here, and Praat reads none of it: give it a file of its own'
        : `Praat ignores this text after the last item${isHarmless ? '' : ', with the labels in it'}`,
      isHarmless,
      repair: isHarmless
        ? { title: 'Make it a comment', isSafe: true, edits: [replace(rest, comments)] }
        : undefined,
    });
  }

  /** Praat stops without a word at the end of what was declared, if nothing else is due after it. */
  private checkCount(
    kind: SyntaxFault['kind'],
    count: Count,
    found: number,
    noun: string,
    isLast: boolean,
  ): void {
    if (count.isMissing || count.value === found) return;
    const isSilent = isLast && found > count.value;
    const surplus = found - count.value;
    const outcome = isSilent
      ? `silently drops the last ${surplus === 1 ? noun : countOf(surplus, noun)}`
      : 'refuses the file';
    this.fields.faults.push({
      kind,
      span: count.span,
      message: `${countOf(count.value, noun)} declared, ${found} found: Praat ${outcome}`,
      // A count that is too high may be the only sign that something was lost.
      repair: {
        title: `Set the count to ${found}`,
        isSafe: found > count.value,
        edits: [replace(count.span, String(found))],
      },
    });
  }
}
