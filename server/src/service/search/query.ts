import { closest, distance } from 'fastest-levenshtein';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import { type TextValue, regexValue } from './text-value';

const RELATIONS = ['in', 'has', 'first', 'last', 'prev', 'next'] as const;
const TEXT_KEYS = ['label', 'tier', 'speaker', 'file', 'melody', 'is', 'sample', 'seed'] as const;
const KINDS = ['speech', 'pause', 'any'] as const;

const SECONDS = { ms: 0.001, s: 1 };
/** Each quantity with its units, as factors. */
const QUANTITIES = {
  dur: SECONDS,
  'pause-before': SECONDS,
  'pause-after': SECONDS,
  start: SECONDS,
  end: SECONDS,
  f0: { Hz: 1 },
  'f0-range': { st: 1 },
} satisfies Record<string, Record<string, number>>;
const KEYS: readonly string[] = [...TEXT_KEYS, ...RELATIONS, ...Object.keys(QUANTITIES)];
const SYNONYMS: Record<string, string> = { duration: 'dur', previous: 'prev', text: 'label' };

export type Relation = (typeof RELATIONS)[number];
export type Quantity = keyof typeof QUANTITIES;
export type Comparison = '<' | '<=' | '=' | '>=' | '>';

export type Condition = { readonly isNegated: boolean } & (
  | { readonly key: 'label' | 'tier' | 'speaker' | 'file'; readonly value: TextValue }
  | { readonly key: 'melody'; readonly pattern: string }
  | { readonly key: 'sample' | 'seed'; readonly number: number }
  | { readonly key: 'is'; readonly kind: (typeof KINDS)[number] }
  | {
      readonly key: 'amount';
      readonly quantity: Quantity;
      readonly comparison: Comparison;
      readonly amount: number;
    }
  | {
      readonly key: 'context';
      readonly relation: Relation;
      /** For `prev` and `next`: how many items away. */
      readonly steps: number;
      /** Undefined for the item's own tier. */
      readonly tier?: string;
      /** Undefined for any label that is not blank. */
      readonly value?: TextValue;
    }
);

/** Conditions that must all hold. */
export type Query = readonly Condition[];

const MAX_QUERY_LENGTH = 20_000;
/** Chinese input methods and word processors type other colons and quotes. */
const QUOTED = String.raw`"(?:[^"]|"")*"|“[^”]*”`;
const TOKENS = {
  space: /\s*/y,
  key: /([!-]?)([a-z][a-z\d-]*)(?=[.:：]|\s*[<>=≤≥])/iy,
  tier: new RegExp(String.raw`\.(${QUOTED}|[^\s:："“]+)`, 'y'),
  colon: /[:：=]\s*/y,
  comparison: /\s*(<=|>=|[<>=≤≥:：])\s*/y,
  amount: /(-?(?:\d+(?:[.,]\d*)?|\.\d+))(?:\s*(ms|s|hz|st))?(?=\s|$)/iy,
  quoted: new RegExp(QUOTED, 'y'),
  regex: /\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+)\/([a-z]*)/sy,
  word: /\S+/y,
};
const COMPARISONS: Record<string, Comparison> = { '≤': '<=', '≥': '>=', ':': '=', '：': '=' };

/** Reads `tier:words dur>200ms next:sil`. Throws a UserError that names the fault. */
export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH)
    throw new UserError(`A query has at most ${countOf(MAX_QUERY_LENGTH, 'character')}.`);
  const query = new QueryReader(text).conditions();
  for (const key of ['label', 'tier', 'speaker'] as const) {
    const [one, other] = new Set(
      query.flatMap((each) => (each.key === key && !each.isNegated ? (each.value.text ?? []) : [])),
    );
    if (other === undefined) continue;
    const more =
      key === 'label' ? ' Put a label with spaces in quotes, and ask for a sequence with next:.' : '';
    throw new UserError(
      `No ${key} is both ${mention(one)} and ${mention(other)}. For either, write ${key}:/^(one|other)$/.${more}`,
    );
  }
  return query;
}

class QueryReader {
  private at = 0;

  constructor(private readonly text: string) {}

  conditions(): Condition[] {
    const conditions: Condition[] = [];
    while (this.take('space') && this.at < this.text.length) {
      const start = this.at;
      conditions.push(this.keyed() ?? { key: 'label', isNegated: false, value: this.value('label') });
      const [extra] = this.take('word') ?? [];
      if (extra !== undefined)
        throw new UserError(
          `A space must come before ${mention(extra)} in ${this.text.slice(start, this.at)}`,
        );
    }
    return conditions;
  }

  /** Undefined for a bare label, which may hold a colon too: "a:". */
  private keyed(): Condition | undefined {
    const start = this.at;
    const [, sign, written] = this.take('key') ?? [];
    if (written === undefined) return undefined;
    const [, stem, steps = '1'] = /^(prev|next)([1-9])$/i.exec(written) ?? ['', written];
    const name = stem.toLowerCase();
    const key = Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name] : name;
    const isNegated = sign !== '';
    if (isOneOf(RELATIONS, key)) return { isNegated, steps: Number(steps), ...this.context(key) };
    if (Object.hasOwn(QUANTITIES, key)) return { isNegated, ...this.amount(key as Quantity) };
    if (isOneOf(TEXT_KEYS, key)) return this.textCondition(key, isNegated);

    this.at = start;
    const word = this.take('word')?.[0] ?? '';
    this.at = start;
    if (name.length < 3 || !/[:：<>=≤≥]./.test(word)) return undefined;
    const likely = closest(name, KEYS);
    const help = distance(name, likely) <= 2 ? `Did you mean ${likely}?` : `There are ${KEYS.join(', ')}.`;
    throw new UserError(
      `There is no condition ${mention(written)}. ${help} A label like this goes in quotes.`,
    );
  }

  private textCondition(key: (typeof TEXT_KEYS)[number], isNegated: boolean): Condition {
    if (!this.take('colon')) throw new UserError(`A colon must follow ${key}, as in ${key}:x.`);
    const value = this.value(key);
    if (key === 'sample' || key === 'seed') {
      if (!isNegated && /^[1-9]\d{0,8}$/.test(value.text ?? ''))
        return { key, isNegated, number: Number(value.text) };
      throw new UserError(`${key} takes a whole number from 1 up and no !, as in ${key}:200.`);
    }
    if (key !== 'melody' && key !== 'is') return { key, isNegated, value };
    const { text = '' } = value;
    if (key === 'is') {
      if (isOneOf(KINDS, text)) return { key, isNegated, kind: text };
      throw new UserError(`After is: comes one of ${KINDS.join(', ')}.`);
    }
    if (text.trim() === '')
      throw new UserError('melody: takes a pattern in quotes, as in melody:"[b-z] =? [B-Z]".');
    return { key, isNegated, pattern: text };
  }

  private context(relation: Relation): {
    key: 'context';
    relation: Relation;
    tier?: string;
    value?: TextValue;
  } {
    const [, name] = this.take('tier') ?? [];
    if (name === undefined && relation !== 'prev' && relation !== 'next')
      throw new UserError(`${relation} needs a tier, as in ${relation}.phrases:x.`);
    const value = this.take('colon') ? this.value(relation) : undefined;
    if (name === undefined && !value)
      throw new UserError(`A colon must follow ${relation}, as in ${relation}:sil.`);
    return { key: 'context', relation, tier: name && unquoted(name), value };
  }

  private amount(quantity: Quantity): {
    key: 'amount';
    quantity: Quantity;
    comparison: Comparison;
    amount: number;
  } {
    const units = Object.entries(QUANTITIES[quantity]);
    const [, sign] = this.take('comparison') ?? [];
    const [, figure, unit] = (sign && this.take('amount')) || [];
    // Only nought is the same in milliseconds and seconds.
    const isUnitClear =
      unit === undefined && figure !== undefined && (units.length === 1 || Number(figure) === 0);
    const factor = isUnitClear ? 1 : units.find(([name]) => name.toLowerCase() === unit?.toLowerCase())?.[1];
    if (sign === undefined || figure === undefined || factor === undefined) {
      const names = units.map(([name]) => name);
      throw new UserError(
        `${quantity} takes <, <=, =, >= or > and a number in ${names.join(' or ')}, as in ${quantity}>20${names[0]}.`,
      );
    }
    if (/^[1-9]\d*,\d{3}$/.test(figure))
      throw new UserError(
        `${figure} can be read in two ways. Write it with a decimal point, or without the comma.`,
      );
    const comparison = COMPARISONS[sign] ?? (sign as Comparison);
    return { key: 'amount', quantity, comparison, amount: Number(figure.replace(',', '.')) * factor };
  }

  private value(key: string): TextValue {
    const [quoted] = this.take('quoted') ?? [];
    if (quoted !== undefined) return { text: unquoted(quoted) };
    const [, source, flags] = this.take('regex') ?? [];
    if (source !== undefined) return regexValue(source, flags ?? '');
    const [word] = this.take('word') ?? [];
    if (word === undefined)
      throw new UserError(
        `Something must follow ${key}:${key === 'label' || isOneOf(RELATIONS, key) ? ' ("" is a blank label)' : ''}`,
      );
    if (/^["“]/.test(word)) throw new UserError(`The quote that opens ${word} is never closed.`);
    if (word.startsWith('/'))
      throw new UserError(
        `The regular expression ${word} lacks its closing / or ]. Plain text like this goes in quotes.`,
      );
    return { text: word };
  }

  private take(token: keyof typeof TOKENS): readonly (string | undefined)[] | undefined {
    const pattern = TOKENS[token];
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}

function unquoted(text: string): string {
  if (text.startsWith('"')) return text.slice(1, -1).replaceAll('""', '"');
  return text.startsWith('“') ? text.slice(1, -1) : text;
}

function isOneOf<T extends string>(choices: readonly T[], text: string): text is T {
  return (choices as readonly string[]).includes(text);
}
