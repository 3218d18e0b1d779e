import { tally } from '../../base/collections';
import { type Span, touches } from '../../base/span';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Inventory } from '../../corpus/inventory';
import { allowedLabels } from '../../rules/labels/label-not-allowed';
import { allTrigraphs } from '../../rules/labels/trigraphs';
import { vocabularyOf } from '../../rules/profiles/vocabulary';
import { nameAt, type Name } from '../../textgrid/locate';
import { quote } from '../../textgrid/spelling';

interface Suggestion {
  readonly label: string;
  /** What is matched against the text that it replaces. */
  readonly typed: string;
  /** As it stands in the file, with quotes doubled. */
  readonly text: string;
  readonly detail: string;
  readonly meaning?: string;
}

interface Suggestions {
  readonly span: Span;
  /** The likeliest first. */
  readonly items: readonly Suggestion[];
  /** More typing may bring others. */
  readonly isPartial: boolean;
}

const MAX_SUGGESTIONS = 300;
const LONGEST_SUGGESTION = 60;

/** What may stand in the label or tier name at an offset. After a backslash, the letters that trigraphs stand for. */
export function suggestionsAt(
  annotation: Annotation,
  offset: number,
  inventory?: Inventory,
): Suggestions | undefined {
  const name = nameAt(annotation.grid, offset);
  // A completion replaces text on one line only.
  if (!name || !touches(name.span, offset) || name.text.includes('\n')) return undefined;
  const typed = annotation.text.slice(name.span.start, offset);
  const trigraph = /\\[^\\]{0,2}$/.exec(typed)?.[0];
  if (trigraph) return trigraphSuggestions({ start: offset - trigraph.length, end: offset }, trigraph);

  let items =
    name.item === undefined ? tierNames(annotation, inventory) : labels(annotation, name, inventory);
  const isPartial = items.length > MAX_SUGGESTIONS;
  if (isPartial) items = items.filter((item) => item.typed.toLowerCase().startsWith(typed.toLowerCase()));
  return { span: name.span, items: items.slice(0, MAX_SUGGESTIONS), isPartial };
}

function labels(annotation: Annotation, { tier, text }: Name, inventory?: Inventory): Suggestion[] {
  const uses = tally(tier.labels);
  for (const [label, count] of inventory?.labelCounts(tier.name) ?? []) {
    uses.set(label, Math.max(count, uses.get(label) ?? 0));
  }
  // The half-typed label is no suggestion, unless it stands elsewhere too.
  if (uses.get(text) === 1) uses.delete(text);

  const allowed = allowedLabels(annotation.config, tier.name);
  const vocabulary = allowed ? undefined : vocabularyOf(annotation, tier);
  const legal = vocabulary?.labels();
  const typos = inventory?.nearDuplicates(tier.name);
  const used = [...uses.keys()].filter((label) => vocabulary?.isLegal(label) ?? !typos?.has(label));
  const usesOf = (label: string): number => uses.get(label) ?? 0;
  return [...new Set(allowed ?? [...used, ...(legal?.keys() ?? [])])]
    .filter((label) => label !== '' && label === label.trim())
    .filter((label) => label.length <= LONGEST_SUGGESTION && !label.includes('\n'))
    .sort((a, b) => usesOf(b) - usesOf(a))
    .map((label) => {
      const detail = uses.has(label) ? countOf(usesOf(label), 'use') : (vocabulary?.name ?? 'allowed');
      return { ...spelt(label), detail, meaning: legal?.get(label) };
    });
}

function tierNames({ grid }: Annotation, inventory?: Inventory): Suggestion[] {
  return [...(inventory?.tierNameCounts() ?? [])]
    .filter(([name]) => name !== '' && !grid.tiers.some((tier) => tier.name === name))
    .sort(([, a], [, b]) => b - a)
    .map(([name, grids]) => ({ ...spelt(name), detail: `in ${countOf(grids, 'grid')}` }));
}

function trigraphSuggestions(span: Span, typed: string): Suggestions {
  const items = [...allTrigraphs()]
    .map(([trigraph, character]) => ({
      label: `${character} ${trigraph}`,
      typed: spelt(trigraph).text,
      text: character,
      detail: 'Unicode for this trigraph',
    }))
    .filter((item) => item.typed.startsWith(typed));
  return { span, items, isPartial: true };
}

function spelt(label: string): Pick<Suggestion, 'label' | 'typed' | 'text'> {
  const text = quote(label).slice(1, -1);
  return { label, typed: text, text };
}
