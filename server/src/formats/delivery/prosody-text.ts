import type { Span } from '../../base/span';
import type { Passages, PassageSpan } from '../format';

/** An id with a digit, and a sentence. A line of pinyin may have lost its indent, so `ka2 er2` is no such line. */
const SENTENCE_LINE = /^[ \t]*([\w.-]*\d[\w.-]*)(?:[ \t\u3000]+(?=.*[\p{Script=Han}#＃])|[ \t]*$)/u;
const PINYIN_SYLLABLE = /^[a-z]+[0-5]$/;
const LINE = /[^\r\n]*(?:\r\n?|\n|$)/gy;
/** A plain transcript has neither break marks nor pinyin. */
const PROSODY = /#[1-4]|[\r\n]\s*[a-z]+[1-5]/;

/** A text such as DataBaker's `ProsodyLabeling/000001-010000.txt`: for each id a sentence, and then its pinyin. */
export function splitProsodyText(text: string): Passages {
  const passages: PassageSpan[] = [];
  const strays: Span[] = [];
  let open: { id: string; line: number; start: number; end: number } | undefined;
  const close = (): void => {
    if (open) passages.push({ ...open, text: text.slice(open.start, open.end) });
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
      strays.push({ start, end });
    }
  }
  close();
  return { passages, strays, isRecognised: passages.slice(0, 50).some((each) => PROSODY.test(each.text)) };
}
