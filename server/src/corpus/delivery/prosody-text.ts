import { getOrAdd } from '../../base/collections';
import { firstWhere } from '../../base/numbers';
import type { Span } from '../../base/span';
import type { Storing } from '../../textgrid/encoding';
import { SourceText } from '../source-text';

/** An id with a digit, and a sentence. A line of pinyin may have lost its indent, so `ka2 er2` is no such line. */
const SENTENCE_LINE = /^[ \t]*([\w.-]*\d[\w.-]*)(?:[ \t\u3000]+(?=.*[\p{Script=Han}#＃])|[ \t]*$)/u;
const PINYIN_SYLLABLE = /^[a-z]+[0-5]$/;
const LINE = /[^\r\n]*(?:\r\n?|\n|$)/gy;

/** The lines of one id: its sentence with break marks, and then its pinyin. */
export interface SentenceEntry extends Span {
  readonly id: string;
  /** Counted from 0. */
  readonly line: number;
  readonly text: string;
}

/** A vendor's prosody text, such as DataBaker's `ProsodyLabeling/000001-010000.txt`, at one moment. */
export class ProsodyText extends SourceText {
  readonly entries: SentenceEntry[] = [];
  /** Lines that belong to no id. */
  readonly strays: Span[] = [];
  private readonly byId = new Map<string, SentenceEntry>();

  constructor(
    path: string,
    text: string,
    readonly storing: Storing,
  ) {
    super(path, text);
    let open: { id: string; line: number; start: number; end: number } | undefined;
    const close = (): void => {
      if (open) this.entries.push({ ...open, text: text.slice(open.start, open.end) });
      open = undefined;
    };
    let line = -1;
    for (const { 0: whole, index: start } of text.matchAll(LINE)) {
      line++;
      const content = whole.trimEnd();
      if (content === '') continue;
      const id = SENTENCE_LINE.exec(content)?.[1];
      const end = start + content.length;
      if (id !== undefined && !PINYIN_SYLLABLE.test(id)) {
        close();
        open = { id, line, start, end };
      } else if (open && !/\p{Script=Han}/u.test(content)) {
        open.end = end;
        close();
      } else {
        close();
        this.strays.push({ start, end });
      }
    }
    close();
    for (const entry of this.entries) getOrAdd(this.byId, entry.id, () => entry);
  }

  /** The first entry with this id. */
  entry(id: string): SentenceEntry | undefined {
    return this.byId.get(id);
  }

  entryAt(offset: number): SentenceEntry | undefined {
    const { entries } = this;
    const entry = entries.at(firstWhere(entries.length, (index) => entries[index].end >= offset));
    return entry && entry.start <= offset ? entry : undefined;
  }

  /** A plain transcript has neither break marks nor pinyin. */
  get hasProsody(): boolean {
    return this.entries.slice(0, 50).some(({ text }) => /#[1-4]|[\r\n]\s*[a-z]+[1-5]/.test(text));
  }
}
