import { createContext, Script } from 'node:vm';
import { lazy } from '../../base/collections';
import { messageOf, UserError } from '../../base/errors';
import { readWritten } from '../../prosody/labels';

/** What a query says of a label or name: the whole text, or a regular expression. */
export type TextValue =
  | { readonly text: string; readonly regex?: undefined }
  | { readonly text?: undefined; readonly regex: RegExp };

export type TextTest = (text: string) => boolean;

/** An ordinary expression takes under a microsecond a label. */
const TIME_LIMIT = { baseMs: 2000, msPerLabel: 0.01 };
const MOST_REMEMBERED = 1_000_000;
const CALL = new Script('action()');
const sandbox = lazy(() => createContext());

export function regexValue(source: string, flags: string): TextValue {
  if (!/^i?$/.test(flags))
    throw new UserError(`/${source}/${flags} has an unknown flag. Only i, for any case, can follow.`);
  // Unicode mode refuses a needless escape such as \%, which people write to be safe.
  const strict = source
    .normalize()
    .replace(/\\([^])/gu, (escape, sign: string) =>
      /[\w^$\\.*+?()[\]{}|/]/.test(sign) ? escape : `\\u{${sign.codePointAt(0)?.toString(16)}}`,
    );
  try {
    return { regex: new RegExp(strict, `su${flags}`) };
  } catch (error) {
    const cause = messageOf(error).split(': ').at(-1)?.toLowerCase();
    throw new UserError(
      `/${source}/ is not a regular expression: ${cause}. A \\ before a sign makes it plain text.`,
    );
  }
}

export function describeValue({ text, regex }: TextValue): string {
  return regex ? `/${regex.source}/` : `"${text}"`;
}

/** Composed and decomposed accents are alike. Plain text also matches with spaces or a break mark around it. */
export function labelTest({ text, regex }: TextValue): TextTest {
  if (regex) return remembering((label) => regex.test(label) || regex.test(label.normalize()));
  const wanted = text.normalize();
  return remembering((label) => matchedPart(label, wanted) !== undefined);
}

/** Names of tiers and speakers match in any case. */
export function nameTest(value: TextValue): TextTest {
  if (value.regex) return labelTest(value);
  const plain = (name: string): string => name.trim().normalize().toLowerCase();
  const wanted = plain(value.text);
  return remembering((name) => plain(name) === wanted);
}

/** The label with what `value` matched replaced, and the rest as it was. Without a value, the whole label goes. */
export function replaceIn(label: string, value: TextValue | undefined, replacement: string): string {
  if (value?.regex) {
    const subject = value.regex.test(label) ? label : label.normalize();
    const everywhere = new RegExp(value.regex, `g${value.regex.flags}`);
    // After /.*/ has taken the whole label, it would match once more at the end.
    const isWhole = value.regex.exec(subject)?.[0] === subject;
    return subject.replace(isWhole ? value.regex : everywhere, replacement);
  }
  const part = value && matchedPart(label, value.text.normalize());
  return part ? label.replace(part, () => replacement) : replacement;
}

/**
 * Runs work that applies a user's regular expressions to this many labels, and ends it if one runs away.
 * Nothing else can interrupt an expression such as /(a+)+$/.
 */
export function withTimeLimit<T>(labelCount: number, action: () => T): T {
  const timeout = Math.ceil(TIME_LIMIT.baseMs + TIME_LIMIT.msPerLabel * labelCount);
  try {
    return CALL.runInContext(Object.assign(sandbox(), { action }), { timeout }) as T;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new UserError(
      'A regular expression takes too long. Avoid a repetition within a repetition, as in (a+)+.',
    );
  }
}

/** Keyed by the index's own strings, which compare by address. `memoise` copies its keys, and is slower. */
function remembering(test: TextTest): TextTest {
  const known = new Map<string, boolean>();
  return (text) => {
    let answer = known.get(text);
    if (answer === undefined && known.size === MOST_REMEMBERED) known.clear();
    if (answer === undefined) known.set(text, (answer = test(text)));
    return answer;
  };
}

function matchedPart(label: string, wanted: string): string | undefined {
  if (!label.normalize().includes(wanted)) return undefined;
  const { text, mark, hanCount } = readWritten(label);
  // Elsewhere, what looks like punctuation may be a part of a symbol: "a:", "!H*".
  const parts = mark || hanCount > 0 ? [label.trim(), label, text] : [label.trim(), label];
  return parts.find((part) => part.normalize() === wanted);
}
