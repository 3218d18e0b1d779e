import { applyEdits, insert, replace, type Span, type SpanEdit } from '../../base/span';
import type { Tier } from '../grid';
import { skipBlanks } from '../lines';
import { writeItem, type Speller } from '../write';
import type { ItemDraft, TierDraft } from './draft';
import type { TextLayout } from './layout';

/** Writes a new item, from the line break before it to the end of its last line. */
type ItemWriter = (item: ItemDraft, number: number) => string;

/** Adds the edits to the items that a tier keeps, and the removal of those that it loses. */
export function editKeptItems(layout: TextLayout, tier: Tier, draft: TierDraft, edits: SpanEdit[]): void {
  const spell = layout.speller(tier);
  let unseen = 0;
  const removeUpTo = (item: number): void => {
    const isChronological = layout.grid.form === 'chronological';
    for (; unseen < item; unseen++) edits.push(layout.remove(tier.itemSpan(unseen), isChronological));
    unseen++;
  };
  for (const { source, start, end, label } of draft.items ?? draft.patches.values()) {
    if (source === undefined) continue;
    if (draft.items) removeUpTo(source);
    if (!Object.is(start, tier.starts[source]))
      edits.push(layout.replaceValue(tier.startSpan(source), spell(start)));
    if (tier.kind === 'interval' && !Object.is(end, tier.ends[source])) {
      edits.push(layout.replaceValue(tier.endSpan(source), spell(end)));
    }
    if (label !== tier.labels[source])
      edits.push(layout.replaceValue(tier.labelSpan(source), layout.quote(label)));
  }
  if (draft.items) removeUpTo(tier.labels.length);
}

/** In long and short form: adds the new items, and puts the count and the numbering right. */
export function editItemList(
  layout: TextLayout,
  tier: Tier,
  items: readonly ItemDraft[],
  edits: SpanEdit[],
): void {
  if (!tier.countSpan) return;
  renumber(layout, tier.countSpan, items.length, edits);
  const write = itemWriter(layout, tier);
  const firstNumberSpan = tier.labels.length > 0 ? tier.itemNumberSpan(0) : undefined;
  const firstNumber = firstNumberSpan && layout.slice(firstNumberSpan) === '0' ? 0 : 1;
  const isNumbered = layout.grid.form === 'long' || firstNumberSpan !== undefined;
  let previous = -1;
  items.forEach((item, position) => {
    if (item.source === undefined) {
      const before = previous < 0 ? tier.countSpan : tier.labelSpan(previous);
      if (before) edits.push(insert(layout.after(before.end), write(item, position + firstNumber)));
      return;
    }
    previous = item.source;
    if (previous !== position && isNumbered)
      renumber(layout, tier.itemNumberSpan(previous), position + firstNumber, edits);
  });
}

export function renumber(
  layout: TextLayout,
  span: Span | undefined,
  number: number,
  edits: SpanEdit[],
): void {
  if (span && layout.slice(span) !== String(number)) edits.push(layout.replaceValue(span, String(number)));
}

/** Copies the layout of an item of this tier or of a tier like it, and falls back on Praat's. */
function itemWriter(layout: TextLayout, tier: Tier): ItemWriter {
  const spell = layout.speller(tier);
  const model = [tier, ...layout.grid.tiers].find(
    (each) => each.kind === tier.kind && canBeCopied(layout, each),
  );
  if (!model) return (item, number) => layout.lineEnd + writePraatItem(layout, tier, item, number, spell);

  const whole = model.itemSpan(0);
  const blanksEnd = skipBlanks(layout.text, whole.end);
  const lineTail = layout.isLineEnd(blanksEnd) ? layout.slice({ start: whole.end, end: blanksEnd }) : '';
  const [lead, pattern] = [layout.leadOf(whole.start), layout.slice(whole)];
  const within = (span: Span): Span => ({ start: span.start - whole.start, end: span.end - whole.start });
  const [numberSpan, startSpan, endSpan] = [model.itemNumberSpan(0), model.startSpan(0), model.endSpan(0)];
  const labelSpan = model.labelSpan(0);
  return (item, number) => {
    const values = [
      numberSpan && replace(within(numberSpan), String(number)),
      replace(within(startSpan), spell(item.start)),
      model.kind === 'interval' && replace(within(endSpan), spell(item.end)),
      replace(within(labelSpan), layout.quote(item.label)),
    ];
    return (
      lead +
      applyEdits(
        pattern,
        values.filter((value) => !!value),
      ) +
      lineTail
    );
  };
}

/** Whether the tier's first item is whole, and holds nothing but a heading, keys and values. */
function canBeCopied(layout: TextLayout, tier: Tier): boolean {
  if (tier.labels.length === 0) return false;
  const [whole, label] = [tier.itemSpan(0), tier.labelSpan(0)];
  const isWhole = [tier.startSpan(0), tier.endSpan(0), label].every((span) => span.end > span.start);
  const frame = layout.slice({ start: whole.start, end: label.start });
  const words = frame.replace(
    /(?:intervals|points) *\[\d+\]:?|(?:xmin|xmax|number|time|text|mark) *=(?=\s)/g,
    '',
  );
  return (
    isWhole &&
    /^[-+.\de\s]*$/.test(words) &&
    words.trim().split(/\s+/).length === (tier.kind === 'point' ? 1 : 2)
  );
}

export function writePraatItem(
  layout: TextLayout,
  { kind, name }: Pick<TierDraft, 'kind' | 'name'>,
  { start, end, label }: ItemDraft,
  number: number,
  spell: Speller,
): string {
  const tier = { kind, name, starts: [start], ends: [end], labels: [label] };
  return layout.withLineEnds(writeItem(tier, 0, number, layout.form, spell));
}
